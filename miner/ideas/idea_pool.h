// Pools drawn from a whole family by what its play shows.
#pragma once

#include "miner/ideas/play_source.h"
#include "miner/mining/pool.h"

namespace miner {

// The positions that lead to the request's idea, from near and far, each with its line.
absl::StatusOr<Pool> ChooseIdeaPool(const FamilyTiles& tiles, PlaySource& source,
                                    const MiningRequest& request, const MiningContext& context);

// Adds those that lead to the request's themes. If memory does not allow that, the pool stays as it
// is.
absl::Status AddToPool(const FamilyTiles& tiles, PlaySource& source, const MiningRequest& request,
                       const MiningContext& context, Pool& pool);

// Before the family is solved: the DTZ of endings that the play will nearly surely enter, which
// spares solving them twice.
absl::Status SolveAheadOfPlay(const FamilyTiles& tiles, Tablebase& tablebase,
                              const MiningRequest& request);

}  // namespace miner
