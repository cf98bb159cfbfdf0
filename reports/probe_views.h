// What the tables say about a position, for the terminal, for scripts and for chess programs.
#pragma once

#include <span>
#include <string>

#include "solver/optimal_play.h"

namespace miner {

[[nodiscard]] std::string ProbeText(const ProbedPosition& probed);
[[nodiscard]] std::string ProbePgn(const ProbedPosition& probed);
[[nodiscard]] std::string ProbeJson(const ProbedPosition& probed);

// For a file of positions. `faults` say which of its lines could not be answered, and why.
[[nodiscard]] std::string ProbeListJson(std::span<const ProbedPosition> positions,
                                        std::span<const std::string> faults);

}  // namespace miner
