// Set operations on tiles that only the solver needs.
#pragma once

#include <cstdint>

#include "solver/tile.h"

namespace miner {

// The squares of the other king in the placements with the king of `color` on `square`.
[[nodiscard]] Bitboard OtherKings(const Tile& tile, Color color, Square square);

// Adds every placement with each king on one of its given squares.
void AddKingsOn(Tile& tile, Bitboard white, Bitboard black);

// The White king's squares at which two tiles differ.
[[nodiscard]] Bitboard Differences(const Tile& a, const Tile& b);

struct Halves {
  bool inside;
  bool outside;
};

// Divides `whole` by `divider`, and says which halves hold anything.
Halves Divide(const Tile& whole, const Tile& divider, Tile& inside, Tile& outside);

// Compares numbers held one bit a tile, lowest first. Where the number in `offered` is the greater,
// it replaces the one in `kept`.
void KeepGreater(Tile* kept, const Tile* offered, std::size_t bits);

}  // namespace miner
