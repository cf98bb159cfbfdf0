// A mined family, and the cost of mining one, as JSON.
#pragma once

#include <string>

#include "reports/json/json.h"
#include "workbench/family/family_report.h"

namespace miner {

// The fields that describe a position and its play, without its rank or group.
[[nodiscard]] Json CandidateJson(const Candidate& candidate);

[[nodiscard]] Json FamilyJson(const MiningResult& result, const Listing& listing,
                              const Novelty& novelty = {});
[[nodiscard]] Json EstimateJson(const FamilyEstimate& estimate);

}  // namespace miner
