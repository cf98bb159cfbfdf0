// The positions of a tile that show a finale.
#pragma once

#include "miner/ideas/idea.h"
#include "solver/tablebase.h"

namespace miner {

// A positional draw is no property of a tile: see circuits.h. Of that, only the men are looked at.
absl::StatusOr<Tile> KingsShowing(Oracle& oracle, const FinalePattern& finale, const Board& men,
                                  Color to_move, Tile among);

}  // namespace miner
