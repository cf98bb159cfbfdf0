// The memory in which slices are solved. It is reused from slice to slice, since fresh pages cost
// as much as a simple slice does.
#pragma once

#include <cstddef>

#include "platform/memory/pages.h"
#include "solver/tiles/planes.h"
#include "solver/tiles/word_list.h"
#include "solver/values/tile.h"

namespace miner {

// Without depths or a clock to keep, the losses of one ply need not be told from those of the next.
[[nodiscard]] constexpr std::size_t PliesInHand(Rules rules, Metric metric) {
  return metric == Metric::kResult && rules != Rules::kFiftyMove ? 1 : 2;
}

class Workspace {
 public:
  [[nodiscard]] static constexpr std::size_t BytesPerTile(Rules rules, Metric metric) {
    return PlaneCount(rules, metric) * sizeof(Tile) +
           (kListedWins + PliesInHand(rules, metric) * kListedLosses) * sizeof(ListedWord) / 4;
  }

  // Makes room for a slice. The planes then hold rubbish.
  void Prepare(std::size_t tiles, Rules rules, Metric metric);

  [[nodiscard]] std::size_t bytes() const { return tiles_.size(); }

  [[nodiscard]] Tile* Results(Plane plane) const { return At(plane.index()); }
  [[nodiscard]] Tile* Pending(Color to_move) const {
    return At(result_planes_ + static_cast<std::size_t>(to_move));
  }
  // `ply` is less than PliesInHand.
  [[nodiscard]] Tile* Losses(std::size_t ply) const { return At(planes_ - 1 - ply); }
  [[nodiscard]] Tile* Stalemates(Color to_move) const {
    return At(result_planes_ + 2 + static_cast<std::size_t>(to_move));
  }
  [[nodiscard]] std::span<ListedWord> ListedWins() const { return List(0, kListedWins); }
  [[nodiscard]] std::span<ListedWord> ListedLosses(std::size_t ply) const {
    return List(kListedWins + ply * kListedLosses, kListedLosses);
  }

 private:
  // Words for every four tiles. Past these a sweep is quicker than a list.
  static constexpr std::size_t kListedWins = 1;
  static constexpr std::size_t kListedLosses = 5;

  // The results, what is pending, under null-move the two sides' stalemates, and the new losses.
  [[nodiscard]] static constexpr std::size_t PlaneCount(Rules rules, Metric metric) {
    return Plane::Count(rules) + (rules == Rules::kNullMove ? 4 : 2) + PliesInHand(rules, metric);
  }

  [[nodiscard]] Tile* At(std::size_t plane) const { return tiles_.As<Tile>() + plane * stride_; }
  [[nodiscard]] std::span<ListedWord> List(std::size_t start, std::size_t size) const {
    return {reinterpret_cast<ListedWord*>(At(planes_)) + start * (stride_ / 4),
            size * (stride_ / 4)};
  }

  Pages tiles_;
  std::size_t stride_ = 0;
  std::size_t result_planes_ = 0;
  std::size_t planes_ = 0;
};

}  // namespace miner
