// One pass over a family in DTZ: its counts, and where its deepest wins are to be found.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include "miner/family/family_tiles.h"
#include "miner/family/tile_sample.h"
#include "miner/family/value_counts.h"
#include "solver/oracle.h"

namespace miner {

class Survey {
 public:
  // The tiles and the values must outlive the survey.
  static absl::StatusOr<Survey> Take(const FamilyTiles& tiles, Oracle& oracle,
                                     Progress* progress = nullptr);

  [[nodiscard]] const ValueCounts& counts() const { return counts_; }

  // The least DTZ such that the wins at least as deep number at most `most`; but never beyond the
  // deepest win. Nothing if there is no win.
  [[nodiscard]] std::optional<Plies> CutFor(std::uint64_t most) const;

  [[nodiscard]] std::uint64_t CountWinsFrom(Plies least) const;
  [[nodiscard]] absl::StatusOr<std::vector<PlacedTile>> WinsFrom(Plies least) const;

  // The two above take only wins of exact depth. These count what bounds leave open: the positions
  // that may yet be wins at least so deep, and those that may be draws.
  [[nodiscard]] std::uint64_t CountContendersFrom(Plies least) const;
  [[nodiscard]] std::uint64_t possible_draws() const { return possible_draws_; }
  // As CutFor, with every proved win taken to be as deep as it can be.
  [[nodiscard]] Plies CutOfContenders(std::uint64_t most) const;

 private:
  struct DeepestWin {
    Board men;
    Plies depth;
  };

  Survey(const FamilyTiles& tiles, Oracle& oracle) : tiles_(&tiles), oracle_(&oracle) {}

  const FamilyTiles* tiles_;
  Oracle* oracle_;
  ValueCounts counts_;
  Histogram
      contenders_;  // Wins of open depth, and positions that may be wins, by the most it can be.
  std::uint64_t possible_draws_ = 0;
  // A list from each thread. They are long, so they are neither joined nor moved as they grow.
  std::vector<std::deque<DeepestWin>> deepest_;
};

}  // namespace miner
