// The saved runs: listing, showing and removing them. A run is named by its number, or "last".
#pragma once

#include <string>
#include <vector>

#include "workbench/runs/run.h"

namespace miner {

struct ListRunsRequest {};

struct ShowRunRequest {
  std::string name;
};

struct SavedRun {
  RunSummary summary;
  MiningResult result;
};

// Gives the number removed: all of them or, after an error, none.
struct RemoveRunsRequest {
  std::vector<std::string> names = {};
  bool all = false;
};

}  // namespace miner
