// How a study might go on after a move, where no line is given.
#pragma once

#include <vector>

#include "heuristics/moves/goal.h"

namespace miner {

// Each defence to which White has few answers, with his best and then each reply to that. Black is
// to move.
absl::StatusOr<std::vector<std::vector<Move>>> PossibleSequels(Oracle& oracle, Goal goal,
                                                               const Position& position);

}  // namespace miner
