// Sets of positions held as tiles, and samples of them that repeat from run to run.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "chess/play/position.h"
#include "solver/values/tile.h"

namespace miner {

struct PlacedTile {
  Tile kings;
  Board men;
};

// Puts tiles that threads have gathered into a fixed order.
void SortTiles(std::vector<PlacedTile>& tiles);

[[nodiscard]] std::uint64_t CountPositions(std::span<const PlacedTile> tiles);

// All the positions if they are at most `wanted`; else one at random from each of `wanted` equal
// stretches of them.
[[nodiscard]] std::vector<Position> SamplePositions(std::span<const PlacedTile> tiles,
                                                    Color to_move, std::uint64_t wanted,
                                                    std::uint64_t seed = 1921);

}  // namespace miner
