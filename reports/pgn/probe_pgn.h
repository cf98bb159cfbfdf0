// Best play from a position, as PGN.
#pragma once

#include <string>

#include "solver/optimal_play.h"
#include "solver/proved_play.h"

namespace miner {

[[nodiscard]] std::string ProbePgn(const ProbedPosition& probed);
// Each move, with what is proved of it.
[[nodiscard]] std::string ProvedPgn(const ProvedPosition& proved);

}  // namespace miner
