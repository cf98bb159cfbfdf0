// The table store, for a terminal: what was solved, held, pruned or verified.
#pragma once

#include <string>

#include "workbench/commands/tables.h"

namespace miner {

[[nodiscard]] std::string SolveText(const SolveSummary& summary);
[[nodiscard]] std::string TablesText(const TableList& list);
[[nodiscard]] std::string StoreText(const StoreState& store);
[[nodiscard]] std::string PrunedText(const Pruned& pruned);
[[nodiscard]] std::string TableVerificationText(const Verification& verification);

}  // namespace miner
