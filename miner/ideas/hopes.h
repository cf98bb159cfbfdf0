// On bounds, play is also followed through a move whose rivals are open, in the hope that they
// fail. Such a line is no find until that is proved.
#pragma once

#include "miner/mining/pool.h"

namespace miner {

// Settles the open rivals along the pool's lines, all at once, and drops each position for which
// one of those is not shown to fail. The goal is that of the side to move.
absl::Status SettleHopes(Oracle& oracle, Goal goal, Pool& pool);

}  // namespace miner
