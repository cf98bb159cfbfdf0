// What the tables say about a position, for a terminal.
#pragma once

#include <string>

#include "solver/bounds/proved_play.h"
#include "solver/probing/optimal_play.h"

namespace miner {

[[nodiscard]] std::string ProbeText(const ProbedPosition& probed);
[[nodiscard]] std::string ProvedText(const ProvedPosition& proved);

// Such as "White to move: at least a draw".
[[nodiscard]] std::string ProvedValueText(const ProvedPosition& proved);
// Such as "win, DTZ 27 plies (14 moves)".
[[nodiscard]] std::string ProbedValueText(const ProbedPosition& probed);
// Empty if the answer is exact and complete.
[[nodiscard]] std::string ProbeCaveat(const ProbedPosition& probed);

// A lesser outcome is no win or loss in the ordinary sense.
[[nodiscard]] Outcome OrdinaryResult(Outcome outcome);

}  // namespace miner
