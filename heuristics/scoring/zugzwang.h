// Reciprocal zugzwangs on a study's line, and the tries that reach them with White to move.
#pragma once

#include <vector>

#include "heuristics/moves/goal.h"

namespace miner {

// Whether White achieves the goal in `position`, where Black is to move, but would not with the
// move. Up to six men, under the Codex, that takes no table.
absl::StatusOr<bool> IsReciprocalZugzwang(Oracle& oracle, Goal goal, const Position& position);

struct ThematicTry {
  std::size_t ply;
  std::vector<Move> play;
};

// Up to three of the shortest tries after which Black's refutation brings about the last of `lead`,
// the positions of a line up to a zugzwang, with White to move. Where that takes two or three
// moves, each of Black's must be the only refutation.
absl::StatusOr<std::vector<ThematicTry>> ThematicTries(Oracle& oracle, Goal goal,
                                                       std::span<const Position> lead);

}  // namespace miner
