// Whether a Black move resists, or only helps White along.
#pragma once

#include "heuristics/lines/solution_finder.h"

namespace miner {

// Black is to move in `position`, and White achieves the goal before and after `move`. A real
// defence does not lose far sooner than the best one; and no move that looks clearly more natural
// leaves White a solution of a higher score.
absl::StatusOr<bool> IsRealDefence(SolutionFinder& finder, const Position& position,
                                   const Move& move);

}  // namespace miner
