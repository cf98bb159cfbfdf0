// Finds the king placements that have no legal move, from the men alone and without any table.
#pragma once

#include <span>

#include "solver/tiles/exits.h"
#include "solver/values/tile.h"

namespace miner {

// Adds to `origins` the placements whose king of `mover` takes on `square`, given where the other
// king may then stand.
void AddKingCaptures(Tile& origins, Color mover, Square square, Bitboard other_kings);

// Whether `mover` has a quiet piece move wherever the kings stand, unless it is in check.
[[nodiscard]] bool HasFreePiece(const Board& men, Color mover);

// Those of `kings` in which `mover` has only zeroing moves, if any. `safe` is LegalKings with the
// opponent to move: the legal placements outside it are checks.
[[nodiscard]] Tile WithoutQuietMove(const Board& men, Color mover, Tile kings, const Tile& safe);

// Those of `kings` in which none of one side's exits is legal. En passant is not considered.
[[nodiscard]] Tile WithoutExit(const Board& men, std::span<const Exit> exits, Tile kings);

}  // namespace miner
