// A mirrored or colour-swapped slice is the same slice; just one of them is solved and stored.
#pragma once

#include "chess/play/symmetry.h"
#include "solver/values/slice.h"
#include "solver/values/tile.h"

namespace miner {

// The way from a board as someone sees it to the board as it is stored: first the colours are
// exchanged or not, and then a symmetry is applied.
struct Orientation {
  bool swaps_colors = false;
  Symmetry symmetry = {};

  // Exchanging colours also mirrors the ranks.
  [[nodiscard]] constexpr Symmetry OfSquares() const {
    return swaps_colors ? Symmetry::MirrorRanks().Then(symmetry) : symmetry;
  }
  [[nodiscard]] constexpr Color operator()(Color color) const {
    return swaps_colors ? Opposite(color) : color;
  }

  // A viewer's tile as it is stored.
  [[nodiscard]] Tile Stored(const Tile& seen) const {
    return Transformed(swaps_colors ? SwapColors(seen) : seen, symmetry);
  }
  // A stored tile as the viewer sees it.
  [[nodiscard]] Tile Restore(const Tile& stored) const {
    if (!swaps_colors) return Transformed(stored, symmetry.Inverse());
    return symmetry.IsIdentity() ? SwapColors(stored)
                                 : SwapColors(Transformed(stored, symmetry.Inverse()));
  }
};

struct OrientedSlice {
  Slice stored;
  Orientation orientation;
};

[[nodiscard]] OrientedSlice Orient(const Slice& slice);

}  // namespace miner
