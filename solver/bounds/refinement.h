// Answers a question by solving only what it needs. Each round carries the open positions forwards
// to the slices that are left out, solves the cheapest and weightiest of those, and brings the news
// back up.
#pragma once

#include "solver/bounds/bound_store.h"
#include "solver/bounds/bounds.h"

namespace miner {

// `charge` is called after each round, even one that fails, and may save the store.
absl::StatusOr<Settlement> Refine(BoundStore& store, const Query& query, std::uint64_t most_tiles,
                                  absl::FunctionRef<absl::Status(Spending)> charge);

}  // namespace miner
