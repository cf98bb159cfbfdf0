// The memory in which slices are solved. It is reused from slice to slice, since fresh pages cost
// as much as a simple slice does. Planes that do not fit lie in a file, the least used ones first.
#pragma once

#include <array>
#include <cstddef>
#include <filesystem>
#include <limits>
#include <memory>

#include "absl/status/status.h"
#include "platform/files/paged_memory.h"
#include "platform/memory/pages.h"
#include "solver/tiles/planes.h"
#include "solver/tiles/word_list.h"
#include "solver/values/tile.h"

namespace miner {

// Without depths or a clock to keep, the losses of one ply need not be told from those of the next.
[[nodiscard]] constexpr std::size_t PliesInHand(Rules rules, Metric metric) {
  return metric == Metric::kResult && rules != Rules::kFiftyMove ? 1 : 2;
}

// Which planes a solve needs.
struct PlaneSet {
  Rules rules;
  Metric metric;
  std::optional<Color> only_attacker = std::nullopt;

  // Those that every ply of an attack runs through.
  [[nodiscard]] constexpr std::size_t BusyCount() const { return PliesInHand(rules, metric) + 2; }
  // The new losses; for each attack its results and what is pending; and any stalemates.
  [[nodiscard]] constexpr std::size_t Count() const {
    return PliesInHand(rules, metric) + (Plane::Count(rules) / 2 + 1) * (only_attacker ? 1 : 2) +
           (rules == Rules::kNullMove ? 2 : 0);
  }
};

class Workspace {
 public:
  [[nodiscard]] static constexpr std::size_t ListBytesPerTile(PlaneSet planes) {
    return (kListedWins + PliesInHand(planes.rules, planes.metric) * kListedLosses) *
           sizeof(ListedWord) / 4;
  }
  [[nodiscard]] static constexpr std::size_t BytesPerTile(PlaneSet planes) {
    return planes.Count() * sizeof(Tile) + ListBytesPerTile(planes);
  }
  // The memory that planes in a file need, to be worked on.
  [[nodiscard]] static constexpr std::uint64_t LeastWindowBytes(std::uint64_t tiles) {
    return (std::uint64_t{16} << 20) + tiles * sizeof(Tile) / 8;
  }

  // From the next slice on it takes no more memory than this, and puts the rest in `folder`.
  void KeepWithin(std::uint64_t bytes, std::filesystem::path folder) {
    most_bytes_ = bytes;
    folder_ = std::move(folder);
  }

  // Makes room for a slice. The planes then hold rubbish.
  absl::Status Prepare(std::size_t tiles, PlaneSet planes);

  [[nodiscard]] std::size_t bytes() const { return memory_.size(); }

  // Null unless it is in the set.
  [[nodiscard]] Tile* Results(Plane plane) const { return results_[plane.index()]; }
  [[nodiscard]] Tile* Pending(Color to_move) const { return pending_[to_move]; }
  [[nodiscard]] Tile* Losses(std::size_t ply) const { return losses_[ply]; }
  [[nodiscard]] Tile* Stalemates(Color to_move) const { return stalemates_[to_move]; }
  // For other work than solving. `number` is less than the set's count.
  [[nodiscard]] Tile* AnyPlane(std::size_t number) const {
    return number < in_memory_ ? memory_.As<Tile>() + number * stride_
                               : on_disk_->As<Tile>() + (number - in_memory_) * stride_;
  }

  [[nodiscard]] std::span<ListedWord> ListedWins() const { return List(0, kListedWins); }
  [[nodiscard]] std::span<ListedWord> ListedLosses(std::size_t ply) const {
    return List(kListedWins + ply * kListedLosses, kListedLosses);
  }

 private:
  // Words for every four tiles. Past these a sweep is quicker than a list.
  static constexpr std::size_t kListedWins = 1;
  static constexpr std::size_t kListedLosses = 5;

  absl::Status MakeRoom(PlaneSet planes);
  void HandOut(PlaneSet planes);

  [[nodiscard]] std::span<ListedWord> List(std::size_t start, std::size_t size) const {
    return {reinterpret_cast<ListedWord*>(memory_.As<Tile>() + in_memory_ * stride_) +
                start * (stride_ / 4),
            size * (stride_ / 4)};
  }

  std::uint64_t most_bytes_ = std::numeric_limits<std::uint64_t>::max();
  std::filesystem::path folder_;

  Pages memory_;  // So many planes, and then the lists.
  std::size_t in_memory_ = 0;
  std::unique_ptr<PagedMemory> on_disk_;
  std::size_t stride_ = 0;

  std::array<Tile*, Plane::Count(Rules::kFiftyMove)> results_ = {};
  ByColor<Tile*> pending_ = {};
  std::array<Tile*, 2> losses_ = {};
  ByColor<Tile*> stalemates_ = {};
};

}  // namespace miner
