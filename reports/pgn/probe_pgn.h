// Best play from a position, as PGN.
#pragma once

#include <string>

#include "solver/bounds/proved_play.h"
#include "solver/probing/optimal_play.h"

namespace miner {

[[nodiscard]] std::string ProbePgn(const ProbedPosition& probed);
// Each move, with what is proved of it.
[[nodiscard]] std::string ProvedPgn(const ProvedPosition& proved);

}  // namespace miner
