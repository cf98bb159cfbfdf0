// Where White has several moves that work: one that may yet stand in a solution, because its rivals
// seem to be minor duals. The judge has the last word, once the line is known.
#pragma once

#include <span>
#include <vector>

#include "heuristics/moves/goal.h"
#include "heuristics/moves/tolerance.h"

namespace miner {

struct MoveWithMinorDuals {
  Move move = {};
  std::vector<Move> replies = {};  // After which they seem so. None if there is no such move.
};

// `earlier` holds the positions of the line so far.
absl::StatusOr<MoveWithMinorDuals> SeekMinorDuals(Oracle& oracle, Goal goal,
                                                  const Tolerance& tolerance,
                                                  const Position& position,
                                                  std::span<const Position> earlier);

}  // namespace miner
