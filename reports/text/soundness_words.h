// What a headline says beside the verdict: how much a sound study was judged on, and which of its
// tries work.
#pragma once

#include <string>

#include "heuristics/study/study_judgement.h"

namespace miner {

// The whole headline of a sound study.
[[nodiscard]] std::string SoundText(const StudyJudgement& judgement);

// " The try 2.Kf6 in fact wins (time-waster).", or nothing.
[[nodiscard]] std::string WorkingTriesText(const StudyJudgement& judgement);

}  // namespace miner
