// What the tables say about a position, for a terminal.
#pragma once

#include <string>

#include "solver/probing/probed_position.h"

namespace miner {

[[nodiscard]] std::string ProbeText(const ProbedPosition& probed);

// Such as "win, DTZ 27 plies (14 moves)", or "at least a draw".
[[nodiscard]] std::string ProbedValueText(const ProbedPosition& probed);
// Empty if the answer is exact and complete.
[[nodiscard]] std::string ProbeCaveat(const ProbedPosition& probed);

// A lesser outcome is no win or loss in the ordinary sense.
[[nodiscard]] Outcome OrdinaryResult(Outcome outcome);

}  // namespace miner
