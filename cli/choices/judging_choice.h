// --tolerate and --no-limit, each shared by several commands.
#pragma once

#include "cli/parsing/options.h"
#include "heuristics/moves/tolerance.h"
#include "workbench/job.h"

namespace miner {

// The target is a Tolerance, or an optional one.
template <typename Target>
void DeclareTolerance(Options& options, Target& tolerance,
                      const std::string& by_default = "time-wasters,minor-duals") {
  options.Parsed("--tolerate", "LIST", tolerance, ParseTolerance,
                 "What still counts as sound: none, or some of time-wasters, promotion, "
                 "move-order, route, minor-duals, second-keys, duals (default: " +
                     by_default + ")");
}

inline void DeclareNoLimit(Options& options, Budget& budget) {
  options.Flag("--no-limit", budget.unlimited,
               "Solve whatever is needed, even if that takes hours");
}

}  // namespace miner
