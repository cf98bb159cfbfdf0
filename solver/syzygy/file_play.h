// What Syzygy files alone say about a position, for when its exact DTZ is out of reach.
#pragma once

#include "solver/probing/probed_position.h"
#include "solver/syzygy/files.h"

namespace miner {

// The results of the position and of every move, with the files' own depths where they have any.
// There is no line. `results` must read the same files.
absl::StatusOr<ProbedPosition> ProbeInFiles(Oracle& results, SyzygyFiles& files,
                                            const Position& position);

}  // namespace miner
