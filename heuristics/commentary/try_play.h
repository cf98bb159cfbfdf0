// Plays a try on until a reader can see why it fails.
#pragma once

#include "heuristics/commentary/commentary.h"

namespace miner {

// `attempt` has the try, and perhaps some more play. Both sides then follow `solution`, the line
// from `start`, for as long as they can, and Black never lets the goal back.
absl::StatusOr<FailedTry> PlayToItsPoint(Oracle& oracle, Goal goal, const Position& start,
                                         std::span<const Move> solution, const FailedTry& attempt);

}  // namespace miner
