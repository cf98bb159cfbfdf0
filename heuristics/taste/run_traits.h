// The traits by which a composer's position differs from the others that begin a run of only moves.
// They need no test for duals, so that hundreds of thousands of positions can be weighed.
#pragma once

#include <cstdint>
#include <span>

#include "heuristics/taste/line_traits.h"

namespace miner {

struct RunStanding {
  std::size_t length;  // In quiet only moves.
  bool is_endless;
  std::uint64_t peers;  // The family's positions with a run of that length.
};

// The play without a capture that leads to a position, and keeps its result.
struct WaysIn {
  int last_moves = 0;  // Of Black's.
  int only_moves = 0;  // Of White's, before those.
};

// All the only moves that Black can demand, as far as they are followed.
struct RunTree {
  std::size_t positions = 0;
  std::size_t second_moves = 0;  // That differ.
  bool returns_to_start = false;
};

// Of the diagram and its key.
[[nodiscard]] Traits TraitsOfRunsStart(const Position& start, const SolutionStep& key,
                                       const RunStanding& run);
[[nodiscard]] Traits TraitsOfWaysIn(const WaysIn& ways);
[[nodiscard]] Traits TraitsOfRunTree(const RunTree& tree);
// What one move of that tree shows. The step's replies are those that demand another only move.
[[nodiscard]] Traits TraitsOfOnlyMove(Goal goal, const Position& position,
                                      const SolutionStep& step);

}  // namespace miner
