// What one thread needs to work on the bounds of a slice, kept from slice to slice.
#pragma once

#include <algorithm>
#include <cstdint>

#include "solver/bounds/bound_store.h"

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

  // Valid until the next call.
  [[nodiscard]] const TileIndex& IndexOf(const Material& material, Colourings part) {
    if (part.Includes(Colourings::All(material))) return TileIndex::For(material);
    if (!part_index_ || part_index_->material() != material || part_index_->colourings() != part) {
      part_index_.reset();
      part_index_ = TileIndex::ForPart(material, part);
    }
    return *part_index_;
  }

 private:
  std::unique_ptr<TileIndex> part_index_;
};

}  // namespace miner
