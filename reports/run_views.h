// Saved runs, for a terminal and as JSON.
#pragma once

#include <span>
#include <string>

#include "runs/run.h"

namespace miner {

[[nodiscard]] std::string RunsText(std::span<const RunSummary> runs);
[[nodiscard]] std::string RunsJson(std::span<const RunSummary> runs);

// One run, with its counts and what became of its pool.
[[nodiscard]] std::string RunText(const RunSummary& summary, const MiningResult& result);
[[nodiscard]] std::string RunJson(const RunSummary& summary, const MiningResult& result);

// The command line that mines and lists it again.
[[nodiscard]] std::string RunCommand(const FamilyRun& run);

}  // namespace miner
