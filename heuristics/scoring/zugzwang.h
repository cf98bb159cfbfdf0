// Reciprocal zugzwangs on a study's line, and the tries that reach them with White to move.
#pragma once

#include <vector>

#include "heuristics/moves/goal.h"

namespace miner {

// Whether White achieves the goal in `position`, where Black is to move, but would not with the
// move. Up to six men, under the Codex, that takes no table.
absl::StatusOr<bool> IsReciprocalZugzwang(Oracle& oracle, Goal goal, const Position& position);

// The failing White moves of `position` after which Black's refutation brings about the board of
// `zugzwang` with White to move, each with that play. Where this takes two or three moves, each of
// Black's must be the only refutation.
absl::StatusOr<std::vector<std::vector<Move>>> ThematicTries(Oracle& oracle, Goal goal,
                                                             const Position& position,
                                                             const Position& zugzwang);

}  // namespace miner
