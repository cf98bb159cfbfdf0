// --no-limit, shared by several commands.
#pragma once

#include "cli/parsing/options.h"
#include "workbench/job.h"

namespace miner {

inline void DeclareNoLimit(Options& options, Budget& budget) {
  options.Flag("no_limit", budget.unlimited, "Solve whatever is needed, even if that takes hours");
}

}  // namespace miner
