// Whether a move of Black's is a defence at all. After one that is not, White's moves may well be
// unique, and that says nothing of the study. Black is to move, and White achieves the goal.
#pragma once

#include <optional>
#include <span>

#include "heuristics/moves/goal.h"

namespace miner {

// Whether the move holds out much less long than the best of `replies`, those of MovesKeeping.
[[nodiscard]] bool LosesFarSooner(std::span<const RankedMove> replies, const Move& move);

// Black gives up by a move that sets no trap, and that needlessly lets White take a man or queen a
// pawn for nothing, mate, or win far sooner.
absl::StatusOr<bool> GivesUp(Oracle& oracle, Goal goal, const Position& position, const Move& move);

// Of the moves that do not give up, the longest against a win; against a draw, the one that leaves
// White the fewest moves. Nothing if Black has no move that keeps the result.
absl::StatusOr<std::optional<Move>> StrongestDefence(Oracle& oracle, Goal goal,
                                                     const Position& position);

}  // namespace miner
