// How a family's wins are spread over DTZ, counted or else estimated from a seeded sample of tiles,
// and how many of the deepest would pass a miner's filters.
#pragma once

#include <cstdint>
#include <vector>

#include "heuristics/lines/main_line.h"
#include "heuristics/lines/solution_finder.h"
#include "miner/family/family_tiles.h"
#include "miner/family/value_counts.h"

namespace miner {

struct Count {
  std::uint64_t number = 0;
  bool estimated = false;
  std::uint64_t least = 0;  // Of an estimate: what the number is all but certain to reach.

  [[nodiscard]] std::uint64_t Floor() const { return estimated ? least : number; }

  bool operator==(const Count&) const = default;
};

// Of some wins, those with a unique key, and those among them with enough unique moves.
struct Filtered {
  Count uncooked;
  Count survivors;
};

// Estimates about deep wins take the study in question as one more hit of the sample, so that a
// sample which misses the rare depths does not make the study look easy to find.
class DepthProfile {
 public:
  // Looks at every placement of the men if they are at most `most_placements`.
  static absl::StatusOr<DepthProfile> Take(FamilyTiles tiles, Tablebase& tablebase,
                                           std::uint64_t most_placements);

  [[nodiscard]] Count Positions() const { return Scaled(positions_, 0); }
  [[nodiscard]] Histogram Wins() const;
  [[nodiscard]] Count WinsFrom(Plies least) const;
  [[nodiscard]] Count WinsBeyond(Plies depth) const { return Scaled(SeenFrom(depth.Next()), 0); }

  // Filters the wins at least so deep, or a sample of them if they are more than `most_positions`.
  absl::StatusOr<Filtered> Filter(Tablebase& tablebase, SolutionFinder& finder, Plies least,
                                  int unique_moves, std::uint64_t most_positions) const;

 private:
  struct TileDepths {
    Board men;
    std::uint64_t positions = 0;
    std::vector<std::pair<Plies, std::uint32_t>> wins;

    [[nodiscard]] std::uint64_t WinsFrom(Plies least) const;
  };

  explicit DepthProfile(FamilyTiles tiles) : family_(std::move(tiles)) {}

  [[nodiscard]] Count Scaled(std::uint64_t seen, std::uint64_t added_if_sampled) const;
  [[nodiscard]] std::uint64_t SeenFrom(Plies least) const;
  absl::StatusOr<std::vector<Position>> SampleWins(Tablebase& tablebase, Plies least,
                                                   std::uint64_t wanted) const;

  FamilyTiles family_;
  std::uint64_t stride_ = 1;  // The placements that each one seen stands for.
  std::uint64_t positions_ = 0;
  Histogram wins_;
  std::vector<TileDepths> tiles_;
};

}  // namespace miner
