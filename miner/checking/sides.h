// The judge knows only tasks for White. One for Black is judged with the colours swapped, and what
// is found is swapped back. The game of such a judgement or opinion says in a tag whose task it is.
#pragma once

#include <optional>

#include "heuristics/opinions/opinion.h"
#include "heuristics/study/study_judgement.h"

namespace miner {

[[nodiscard]] Color SideOf(const Game& judged);

// Each is its own inverse, and gives the task to the other side. Nodes keep their numbers.
[[nodiscard]] Game SwapSides(const Game& game);
[[nodiscard]] StudyJudgement SwapSides(StudyJudgement judgement);
[[nodiscard]] Opinion SwapSides(Opinion opinion);

// Whether the move is one of the side that has the task.
[[nodiscard]] bool IsSolversMove(const StudyJudgement& judgement, const JudgedMove& move);

// StudyJudgement::SoundToMove, for either side.
[[nodiscard]] std::optional<int> SoundToMove(const StudyJudgement& judgement);

}  // namespace miner
