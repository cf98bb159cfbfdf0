// Which of a position's mirror images and rotations stands for them all, decided a tile at a time.
#pragma once

#include "chess/play/symmetry.h"
#include "miner/family/family.h"
#include "solver/values/tile.h"

namespace miner {

// The king placements that `symmetry` turns into earlier ones.
[[nodiscard]] const Tile& KingsWithEarlierImage(Symmetry symmetry);

// The king placements that `symmetry` leaves as they are.
[[nodiscard]] const Tile& KingsFixedBy(Symmetry symmetry);

// The king placements whose image under `symmetry` meets the family's fixes of the kings.
[[nodiscard]] Tile KingsAllowedAfter(const Family& family, Symmetry symmetry);

// The king placements around `men` that are legal, and meet --no-check where it applies.
[[nodiscard]] Tile LegalKingsIn(const Family& family, const Board& men);

}  // namespace miner
