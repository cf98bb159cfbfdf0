// What Syzygy files alone say about a position, for when its exact DTZ is out of reach.
#pragma once

#include "solver/probing/optimal_play.h"
#include "solver/syzygy/files.h"

namespace miner {

// The results of the position and of every move, with the files' own depths where they have any.
// There is no line. Solves nothing.
absl::StatusOr<ProbedPosition> ProbeInFiles(SyzygyFiles& files, const Position& position);

}  // namespace miner
