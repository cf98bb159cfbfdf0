// Finds a study's solution: White's unique moves, across phases and through minor duals, against
// whichever defence demands the most. Unlike a candidate's main line, Black need not play
// optimally.
//
// In a win study a defence demands unique moves, of which captures and forced moves count least. In
// a draw study it demands only moves, and the line ends at stalemate, dead material, the first
// repeated position, or where White has a choice.
#pragma once

#include <compare>
#include <span>
#include <vector>

#include "heuristics/lines/main_line.h"
#include "heuristics/moves/goal.h"
#include "heuristics/moves/tolerance.h"

namespace miner {

struct Solution {
  std::vector<LineMove> moves;  // An only move may stand as merely unique.
  int demanding_moves = 0;      // Those that count most.
  int unique_moves = 0;
};

inline constexpr std::size_t kLongestSolution = 400;  // In plies.

// White must achieve the goal in `position`, with either side to move. The solution is empty if no
// first move is soon seen to be sound. `earlier` holds the positions of the line so far.
absl::StatusOr<Solution> FindSolution(Prober& prober, Goal goal, const Position& position,
                                      std::span<const Position> earlier = {},
                                      WorkBudget budget = {}, Tolerance tolerance = {},
                                      std::size_t most_plies = kLongestSolution);

// The same, but with the judge's key wherever White has a move. A key that is not sound ends it.
absl::StatusOr<Solution> FindKeyAndSolution(Prober& prober, Goal goal, const Position& position,
                                            std::span<const Position> earlier, WorkBudget budget,
                                            Tolerance tolerance);

// Neither side can mate: the kings, and at most one minor piece.
[[nodiscard]] bool IsDeadMaterial(const Board& board);

}  // namespace miner
