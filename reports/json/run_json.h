// Saved runs, as JSON.
#pragma once

#include <span>
#include <string>

#include "reports/json/json.h"
#include "workbench/runs/run.h"

namespace miner {

[[nodiscard]] Json RunsJson(std::span<const RunSummary> runs);
[[nodiscard]] Json RunJson(const RunSummary& summary, const MiningResult& result);

}  // namespace miner
