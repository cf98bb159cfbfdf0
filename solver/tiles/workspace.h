// The memory in which slices are solved. It is reused from slice to slice, since fresh pages cost
// as much as a simple slice does.
#pragma once

#include <cstddef>

#include "platform/memory/pages.h"
#include "solver/tiles/planes.h"
#include "solver/values/tile.h"

namespace miner {

class Workspace {
 public:
  // The results, four planes of work in progress, and under null-move the two sides' stalemates.
  [[nodiscard]] static constexpr std::size_t PlaneCount(Rules rules) {
    return Plane::Count(rules) + (rules == Rules::kNullMove ? 6 : 4);
  }

  // Makes room for a slice. The planes then hold rubbish.
  void Prepare(std::size_t tiles, Rules rules);

  [[nodiscard]] Tile* Results(Plane plane) const { return At(plane.index()); }
  [[nodiscard]] Tile* Pending(Color to_move) const {
    return At(result_planes_ + static_cast<std::size_t>(to_move));
  }
  [[nodiscard]] Tile* Losses(std::size_t parity) const { return At(result_planes_ + 2 + parity); }
  [[nodiscard]] Tile* Stalemates(Color to_move) const {
    return At(result_planes_ + 4 + static_cast<std::size_t>(to_move));
  }

 private:
  [[nodiscard]] Tile* At(std::size_t plane) const { return tiles_.As<Tile>() + plane * stride_; }

  Pages tiles_;
  std::size_t stride_ = 0;
  std::size_t result_planes_ = 0;
};

}  // namespace miner
