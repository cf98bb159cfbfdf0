// Known studies among a family's deepest wins, as JSON.
#pragma once

#include <string>

#include "miner/indicators/overlap.h"
#include "reports/json/json.h"

namespace miner {

[[nodiscard]] Json OverlapJson(const Overlap& overlap);

}  // namespace miner
