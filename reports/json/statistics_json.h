// Statistics, comparisons of rules and checks against published figures, as JSON documents.
#pragma once

#include <string>

#include "miner/statistics/comparison.h"
#include "miner/statistics/reference.h"
#include "miner/statistics/statistics.h"
#include "reports/json/json.h"

namespace miner {

// "positions", "wins", "draws" and "losses", and the lesser outcomes where the rules have them.
[[nodiscard]] Json OutcomesJson(const ValueCounts& counts, Rules rules);

[[nodiscard]] Json StatisticsJson(const Statistics& statistics);
[[nodiscard]] Json ComparisonJson(const Comparison& comparison);
[[nodiscard]] Json ReferenceCheckJson(const ReferenceCheck& check);

}  // namespace miner
