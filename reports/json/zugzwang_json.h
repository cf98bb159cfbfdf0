// Reciprocal zugzwangs, as JSON.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "miner/mining/zugzwangs.h"
#include "reports/json/json.h"
#include "workbench/commands/zugzwangs.h"

namespace miner {

// The arguments are those of ZugzwangsText.
[[nodiscard]] Json ZugzwangsJson(const ZugzwangList& list, std::size_t top,
                                 std::optional<std::size_t> stored);
[[nodiscard]] Json ZugzwangJson(const Zugzwang& zugzwang);

[[nodiscard]] Json ZugzwangsEstimateJson(const ZugzwangsEstimate& estimate);

}  // namespace miner
