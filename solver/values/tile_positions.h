// From the placements of a tile to positions.
#pragma once

#include <vector>

#include "chess/play/position.h"
#include "solver/values/tile.h"

namespace miner {

// The position that one placement of a tile stands for. It must be legal.
[[nodiscard]] Position PositionAt(const Board& men, Square white_king, Square black_king,
                                  Color to_move);

// All the positions of a tile of legal placements, ordered by the White king, then the Black.
[[nodiscard]] std::vector<Position> PositionsOf(const Board& men, const Tile& kings, Color to_move);

// The one placement that the board has.
[[nodiscard]] Tile KingsOf(const Board& board);

}  // namespace miner
