// How good a move looks to a player who has not yet calculated. Knows nothing of tables.
#pragma once

#include "chess/play/move.h"
#include "chess/play/position.h"

namespace miner {

// In pawns: what the move takes, and what it gains by promoting.
[[nodiscard]] int MaterialGain(const Move& move);

// Whether the move offers the man that makes it, at a loss even after a recapture.
[[nodiscard]] bool IsSacrifice(const Position& position, const Move& move);

// In pawns: what the move wins, less what the reply can win at once, and a little for a check, a
// pawn's advance or a king's step towards the action.
[[nodiscard]] double Appeal(const Position& position, const Move& move);

}  // namespace miner
