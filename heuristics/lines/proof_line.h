// A few moves of best play that make a position's value plain to a reader.
#pragma once

#include <vector>

#include "solver/probing/move_values.h"

namespace miner {

struct Proof {
  std::vector<Move> natural;
  std::vector<Move> longest = {};  // Empty unless it differs.
};

// `line`, played from `start`, and its sequel. A win is followed by DTZ to the winner's next
// capture or promotion, or to mate. The loser plays the longest defence; and in the natural line,
// once the first `fixed_plies` are past, a capture or a promotion wherever he has one. In a draw
// each side captures if it can, and else leaves the other as few good moves as it can.
absl::StatusOr<Proof> Prove(Oracle& oracle, const Position& start, const std::vector<Move>& line,
                            std::size_t fixed_plies);

}  // namespace miner
