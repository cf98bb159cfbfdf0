// Carries a set of placements back through a zeroing move.
#pragma once

#include "solver/tiles/exits.h"
#include "solver/tiles/slice_reader.h"

namespace miner {

// Add the placements from which `move` leads into `targets`, a tile in the given orientation, or
// into a plane of the tile that it reaches.
void AddOrigins(Tile& origins, const ExitMove& move, const Tile& targets, Orientation orientation);
void AddOrigins(Tile& origins, const ExitMove& move, const StoredTile& stored, Plane plane);

// The placements after a double step in which only a capture en passant is legal. Their stored
// value, that of a mate or a stalemate, does not apply.
[[nodiscard]] Tile MustCaptureEnPassant(const ExitMove& move, Rules rules);

}  // namespace miner
