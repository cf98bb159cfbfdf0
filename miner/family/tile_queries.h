// Puts the positions of a family, or some tiles of them, to the bounds.
#pragma once

#include <span>

#include "miner/family/family_tiles.h"
#include "miner/family/tile_sample.h"
#include "solver/bounds/bounds.h"

namespace miner {

// What a Query asks of its positions.
struct TileQuestion {
  Metric metric = Metric::kResult;
  std::optional<Color> winner = std::nullopt;  // Only whether he wins.
  std::string_view task = {};
  std::uint64_t most_tiles = kNoLimit;
  std::optional<int> most_rounds = std::nullopt;
};

// With each of these sides to move.
absl::StatusOr<Settlement> RefineFamily(Bounds& bounds, const FamilyTiles& tiles,
                                        std::span<const Color> to_move,
                                        const TileQuestion& question);
absl::StatusOr<Settlement> RefineTiles(Bounds& bounds, std::span<const PlacedTile> tiles,
                                       std::span<const Color> to_move,
                                       const TileQuestion& question);

}  // namespace miner
