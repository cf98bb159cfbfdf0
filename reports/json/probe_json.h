// What the tables say about a position, as JSON.
#pragma once

#include <span>
#include <string>

#include "heuristics/opinions/opinion.h"
#include "reports/json/json.h"
#include "solver/bounds/proved_play.h"
#include "solver/probing/optimal_play.h"

namespace miner {

[[nodiscard]] Json ProbeJson(const ProbedPosition& probed);
// For a position that is out of reach.
[[nodiscard]] Json ProbeJson(const PositionOpinion& opinion);
// `opinion` may be null.
[[nodiscard]] Json ProbeJson(const ProvedPosition& proved, const PositionOpinion* opinion);

// For a file of positions. `faults` say which of its lines could not be answered, and why.
[[nodiscard]] Json ProbeListJson(std::span<const ProbedPosition> positions,
                                 std::span<const std::string> faults,
                                 std::span<const PositionOpinion> opinions,
                                 std::span<const ProvedPosition> proofs = {});

}  // namespace miner
