// The options by which a composer asks a family for an idea.
#pragma once

#include "cli/parsing/options.h"
#include "miner/mining/mining.h"

namespace miner {

// The request must not move afterwards.
void DeclareIdea(Options& options, MiningRequest& request);

}  // namespace miner
