// The positions whose result hangs on an under-promotion.
#pragma once

#include <span>
#include <vector>

#include "heuristics/moves/goal.h"
#include "miner/family/family_tiles.h"
#include "miner/family/tile_sample.h"

namespace miner {

// Keeps those of the family's `starts` in which the side to move misses its goal once it may
// promote to none of `roles`, and the other side only to a queen. The tables must be the Codex's.
absl::Status KeepThoseThatNeed(Tablebase& codex, const FamilyTiles& tiles, Goal goal,
                               std::span<const Role> roles, std::vector<PlacedTile>& starts);

}  // namespace miner
