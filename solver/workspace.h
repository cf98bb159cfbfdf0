// The memory in which slices are solved. It is reused from slice to slice, since fresh pages cost
// as much as a simple slice does.
#pragma once

#include <cstddef>
#include <cstdlib>
#include <memory>

#include "solver/planes.h"
#include "solver/tile.h"

namespace miner {

class Workspace {
 public:
  // The results, two planes of work in progress, and under null-move the two sides' stalemates.
  [[nodiscard]] static constexpr std::size_t PlaneCount(Rules rules) {
    return Plane::Count(rules) + (rules == Rules::kNullMove ? 4 : 2);
  }

  // Makes room for a slice. The planes then hold rubbish.
  void Prepare(std::size_t tiles, Rules rules);

  [[nodiscard]] Tile* Results(Plane plane) const { return At(plane.index()); }
  [[nodiscard]] Tile* Pending() const { return At(result_planes_); }
  [[nodiscard]] Tile* Gained() const { return At(result_planes_ + 1); }
  [[nodiscard]] Tile* Stalemates(Color to_move) const {
    return At(result_planes_ + 2 + static_cast<std::size_t>(to_move));
  }

 private:
  struct Free {
    void operator()(Tile* tiles) const { std::free(tiles); }
  };

  [[nodiscard]] Tile* At(std::size_t plane) const { return tiles_.get() + plane * stride_; }

  std::unique_ptr<Tile, Free> tiles_;
  std::size_t capacity_ = 0;
  std::size_t stride_ = 0;
  std::size_t result_planes_ = 0;
};

}  // namespace miner
