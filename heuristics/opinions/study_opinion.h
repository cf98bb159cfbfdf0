// An engine's opinion on the moves of a study that the tables could not reach.
#pragma once

#include "heuristics/moves/tolerance.h"
#include "heuristics/opinions/inquiry.h"
#include "heuristics/study/study_judgement.h"

namespace miner {

// Whether the tables have left anything to ask about.
[[nodiscard]] bool NeedsOpinion(const StudyJudgement& judgement);

// To tell whether a study is sound, its latest fault or doubt is enough.
enum class FaultsWanted : std::uint8_t { kAll, kLatest };

// It builds on the exact part, and never contradicts it.
absl::StatusOr<Opinion> OpineOnStudy(Inquiry& inquiry, const StudyJudgement& judgement,
                                     const Tolerance& tolerance,
                                     FaultsWanted wanted = FaultsWanted::kAll);

}  // namespace miner
