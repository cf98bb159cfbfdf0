// The table store, as JSON: what was solved, held, pruned or verified.
#pragma once

#include <string>

#include "workbench/commands/tables.h"

namespace miner {

[[nodiscard]] std::string SolveJson(const SolveSummary& summary);
[[nodiscard]] std::string TablesJson(const TableList& list);
[[nodiscard]] std::string StoreJson(const StoreState& store);
[[nodiscard]] std::string PrunedJson(const Pruned& pruned);
[[nodiscard]] std::string TableVerificationJson(const Verification& verification);

}  // namespace miner
