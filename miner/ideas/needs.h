// The positions whose result hangs on an under-promotion.
#pragma once

#include <span>
#include <vector>

#include "heuristics/moves/goal.h"
#include "miner/family/family_tiles.h"
#include "miner/family/tile_sample.h"
#include "miner/ideas/play_source.h"

namespace miner {

// Keeps those of the family's `starts` in which the side to move misses its goal once it may
// promote to none of `roles`, and the other side only to a queen. The rules must be the Codex's.
// On bounds that must be proved, within the source's budget for it.
absl::Status KeepThoseThatNeed(PlaySource& source, const FamilyTiles& tiles, Goal goal,
                               std::span<const Role> roles, std::vector<PlacedTile>& starts);

}  // namespace miner
