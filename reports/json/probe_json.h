// What the tables say about a position, as JSON.
#pragma once

#include <span>
#include <string>

#include "heuristics/opinions/opinion.h"
#include "reports/json/json.h"
#include "solver/probing/probed_position.h"

namespace miner {

// With an opinion, if its result is open.
[[nodiscard]] Json ProbeJson(const ProbedPosition& probed,
                             const PositionOpinion* opinion = nullptr);
// For a position that is out of reach.
[[nodiscard]] Json ProbeJson(const PositionOpinion& opinion);

// For a file of positions. `faults` say which of its lines could not be answered, and why.
[[nodiscard]] Json ProbeListJson(std::span<const ProbedPosition> positions,
                                 std::span<const std::string> faults,
                                 std::span<const PositionOpinion> opinions);

}  // namespace miner
