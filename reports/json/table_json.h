// The table store, as JSON: what was solved, held, pruned or verified.
#pragma once

#include <string>

#include "reports/json/json.h"
#include "workbench/commands/tables.h"

namespace miner {

[[nodiscard]] Json SolveJson(const SolveSummary& summary);
[[nodiscard]] Json TablesJson(const TableList& list);
[[nodiscard]] Json StoreJson(const StoreState& store);
[[nodiscard]] Json PrunedJson(const Pruned& pruned);
[[nodiscard]] Json TableVerificationJson(const Verification& verification);

}  // namespace miner
