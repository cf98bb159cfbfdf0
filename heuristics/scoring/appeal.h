// How good a move looks to a player who has not yet calculated. Knows nothing of tables.
#pragma once

#include <algorithm>
#include <cstdlib>

#include "chess/play/move.h"
#include "chess/play/position.h"

namespace miner {

[[nodiscard]] inline int KingDistance(Square a, Square b) {
  return std::max(std::abs(a.file() - b.file()), std::abs(a.rank() - b.rank()));
}
[[nodiscard]] inline int StepsFromEdge(Square square) {
  return std::min({square.file(), 7 - square.file(), square.rank(), 7 - square.rank()});
}

[[nodiscard]] inline bool IsCorner(Square square) {
  return square.file() % 7 == 0 && square.rank() % 7 == 0;
}

// Whether the man that has just moved attacks one that is worth more, or has no guard.
[[nodiscard]] bool ThreatensAMan(const Position& after, const Move& move);

// In pawns: the most that the side to move wins at once, even after a recapture.
[[nodiscard]] int GainAtHand(const Position& position);

// Whether the side to move has just one legal move.
[[nodiscard]] bool IsForced(const Position& position);

// In pawns: what the move takes, and what it gains by promoting.
[[nodiscard]] int MaterialGain(const Move& move);

// Whether the move offers the man that makes it, at a loss even after a recapture. A forced
// move offers nothing.
[[nodiscard]] bool IsSacrifice(const Position& position, const Move& move);

// In pawns: what the move wins, less what the reply can win at once, and a little for a check, a
// pawn's advance or a king's step towards the action.
[[nodiscard]] double Appeal(const Position& position, const Move& move);

// Whether Black plays for something of his own: he offers a man, under-promotes, or leaves White a
// capture or a promotion that stalemates.
[[nodiscard]] bool IsCounterplay(const Position& position, const Move& move);

// In pawns: how much worse the move looks than the one that looks best.
[[nodiscard]] double Surprise(const Position& position, const Move& move);

}  // namespace miner
