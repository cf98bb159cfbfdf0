// Best play from a position, as PGN.
#pragma once

#include <string>

#include "solver/probing/probed_position.h"

namespace miner {

// Past the tables: each move, with what is proved of it.
[[nodiscard]] std::string ProbePgn(const ProbedPosition& probed);

}  // namespace miner
