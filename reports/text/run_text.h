// Saved runs, for a terminal.
#pragma once

#include <span>
#include <string>

#include "workbench/runs/run.h"

namespace miner {

[[nodiscard]] std::string RunsText(std::span<const RunSummary> runs);

// One run, with its counts and what became of its pool.
[[nodiscard]] std::string RunText(const RunSummary& summary, const MiningResult& result);

}  // namespace miner
