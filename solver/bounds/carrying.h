// Carries open positions forwards: through the others of their slice that are in the same doubt,
// and on through the zeroing moves that would settle it.
#pragma once

#include "solver/bounds/doubts.h"
#include "solver/bounds/thread_space.h"

namespace miner {

// The doubt must have its tables, and only open positions. Its weight is shared among the doubts
// that it raises below, by the number of positions that lead to each.
absl::Status Carry(ThreadSpace& space, Doubt& doubt, DoubtStack& below);

}  // namespace miner
