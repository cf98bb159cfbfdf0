// Finds, for a whole family at once, how long a run of only moves the opponent can demand. A run
// goes on through captures and pawn moves, but only its quiet moves count.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "miner/family/family_tiles.h"
#include "miner/mining/tile_graph.h"
#include "solver/oracle.h"
#include "solver/tiles/kept_memory.h"

namespace miner {

// Runs are followed this far. In a draw they may go round in a circle for ever.
inline constexpr int kLongestRun = 24;

struct RunLevel {
  std::uint64_t positions = 0;
  std::vector<Position> sample;  // All of them, if they are few enough.
};

struct OnlyMoveRuns {
  // The family's positions whose first move is an only move and no capture, by the length of their
  // run: kLongestRun + 1 levels, of which the last holds all longer and endless runs.
  std::vector<RunLevel> levels;
  // In the colours in which White must find the moves; and for each node, where he has just one.
  TileGraph graph;
  std::vector<Tile> only_moves;
  std::unique_ptr<KeptMemory> memory;

  // White must be to move. False wherever runs are cut off.
  [[nodiscard]] bool HasOnlyMove(const Position& position) const;
};

// This only chooses positions for an exact look: it ignores en passant and open moves, takes
// several promotions of one pawn as one move, and cuts a run off at three men, and where later
// phases grow far larger than the family or, with a warning, than `memory_bytes` allows.
absl::StatusOr<OnlyMoveRuns> FindOnlyMoveRuns(
    const FamilyTiles& tiles, Oracle& oracle, Outcome outcome,
    absl::FunctionRef<std::uint64_t(std::size_t run)> sample_size, std::uint64_t memory_bytes,
    Progress* progress = nullptr);

}  // namespace miner
