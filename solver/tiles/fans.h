// A fan is the tiles that differ in the square of just one piece. All quiet moves of that piece
// stay within the fan, so they can be made for the whole fan at once, by scanning along its lines.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "chess/board/material.h"
#include "solver/kernels/tile_sets.h"
#include "solver/tiles/tile_index.h"
#include "solver/work/progress.h"

namespace miner {

struct Fan {
  Bitboard squares;   // Those that the other pieces leave free, and that make a tile of the index.
  Bitboard taken;     // By the other pieces.
  Bitboard distinct;  // Where the others stand symmetrically, one of each set of images.
  WordTurns turns;    // From the fan's orientation to that in which each square's tile is stored.
  std::array<PackedLocation, 64> locations = {};  // By square.
};

// One of each class of fans, for one kind of man. A king's "fans" are just the blocks of the slice.
struct FanSet {
  // Takes about a thousandth of the time that solving the slice does. After a stop it is
  // unfinished.
  [[nodiscard]] static FanSet Of(const TileIndex& index, Piece mover, bool threaded = false,
                                 const Progress* progress = nullptr);

  Piece mover;
  // Like pieces share a set, and a tile is then in a fan for each of them. If a symmetry of the
  // tile exchanges two, it is in one fan for both, and what is found there has to be reflected.
  bool overlap = false;
  std::vector<Fan> fans = {};
  const TileIndex* others = nullptr;  // It numbers the fans of a piece.
};

}  // namespace miner
