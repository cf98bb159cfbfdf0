// Solves one claim about one slice, with the retrograde loop of the exact tables.
#pragma once

#include "solver/bounds/claim_exits.h"
#include "solver/bounds/thread_space.h"

namespace miner {

// Does nothing, and gives false, if the claim's table rests on all that is now known. Otherwise the
// work is confined to what the slice's tables still leave open. `exits` are those of the slice.
absl::StatusOr<bool> SolveClaim(ThreadSpace& space, KnownSlice& known,
                                std::span<const LinkedExit> exits, Claim claim, Metric metric);

}  // namespace miner
