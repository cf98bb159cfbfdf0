// Ply 0 of an attack: what is known before any quiet move is considered. Here the metrics and the
// rules differ; the retrograde loop that follows is the same for all.
#pragma once

#include "absl/status/status.h"
#include "solver/retrograde/attack.h"
#include "solver/retrograde/exit_values.h"

namespace miner {

// What the two attacks share of one tile.
struct Seeds {
  Board men;
  ByColor<Tile> legal;
  ByColor<ExitSums> exits;
};

// For each tile, before its seeds are worked out. One without men needs nothing more.
void PrepareTile(const Attack& attack, std::size_t tile, bool has_men);
void SeedTile(Attack& attack, std::size_t tile, const Seeds& seeds);

// Fills the planes with the legal positions and the mates, and the agendas with what the zeroing
// moves will bring. Both attacks are seeded together, since they read the same tiles below.
absl::Status Seed(ByColor<Attack>& attacks, BlockSource& below);

}  // namespace miner
