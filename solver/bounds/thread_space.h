// What one thread needs to work on the bounds of a slice, kept from slice to slice.
#pragma once

#include <algorithm>
#include <cstdint>

#include "solver/bounds/bound_store.h"
#include "solver/planning/cost_model.h"
#include "solver/retrograde/fan_sweep.h"
#include "solver/tiles/workspace.h"

namespace miner {

struct ThreadSpace {
  ThreadSpace(BoundStore& bounds, const Progress& lasting_stop)
      : store(bounds), stop(lasting_stop) {}

  BoundStore& store;
  const Progress& stop;  // Once it has said so, it stays stopped.
  std::uint64_t log_bytes = 0;
  bool threaded = false;  // Whether the other threads help with this slice.
  Workspace workspace;
  SliceFans fans;
};

// What it costs of a budget to solve one claim, or to carry open positions through its slice. A
// whole solve is two attacks, so each is half of the tiles; and any slice takes a while to set up.
[[nodiscard]] inline std::uint64_t PriceOfPass(const Slice& slice) {
  constexpr std::uint64_t kTilesToSetUp = 3;
  return TileIndex::TileCount(slice.material) * SizeFactor({slice, Metric::kResult}) / 2 +
         kTilesToSetUp;
}

}  // namespace miner
