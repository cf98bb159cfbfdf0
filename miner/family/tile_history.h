// Finds a plain history for most positions of a tile at once, so that few need a retro-analysis.
#pragma once

#include "chess/board/board.h"
#include "solver/values/tile.h"

namespace miner {

// The placements among `kings`, all legal, for which no history of `plies` was found that consists
// of king steps and then one move without a capture. The others are reachable in any orientation.
// If the men themselves cannot have come to their places, that is all of them.
[[nodiscard]] Tile KingsWithDoubtfulHistory(const Board& men, Color to_move, const Tile& kings,
                                            int plies);

}  // namespace miner
