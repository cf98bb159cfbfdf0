// Carries out a plan within a memory budget: small slices side by side, large ones one at a time
// with all threads. Each slice goes to the store as it is finished.
#pragma once

#include <atomic>
#include <cstdint>

#include "solver/planning/plan.h"
#include "solver/store/store.h"
#include "solver/tiles/block_cache.h"
#include "solver/work/progress.h"

namespace miner {

// Below this, sharing a slice among threads costs more than it gains.
inline constexpr std::uint64_t kLeastSharedTiles = 256;

class SolvingRoom;

struct SolverResources {
  Store& store;
  BlockCache& cache;  // In front of the store. Its limit is lowered to make room.
  std::uint64_t memory_bytes;
  Progress& progress;
  std::atomic<std::uint64_t>& solved_slices;
  // Shared with other solves, whose cache it must be too. Without one, this solve is alone.
  SolvingRoom* room = nullptr;
};

// kNotFound if a slice that the plan took for solved has been lost; a new plan will include it.
// Whatever the error, even kCancelled, the slices that were finished stay in the store.
absl::Status RunPlan(const Plan& plan, const SolverResources& resources);

}  // namespace miner
