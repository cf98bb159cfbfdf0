#include "heuristics/scoring/appeal.h"

#include <algorithm>
#include <cstdlib>

#include "chess/play/legal_moves.h"

namespace miner {
namespace {

constexpr double kCheckAppeal = 0.3;
constexpr double kPawnStepAppeal = 0.8;
constexpr double kRunningPawnAppeal = 1.8;
constexpr double kKingStepAppeal = 0.3;

// The gain of a capture or promotion if its man is then taken where it can be.
int NetGain(const Position& position, const Move& move) {
  const Position after = position.After(move);
  const Board& board = after.board();
  Bitboard takers = board.Attackers(move.to, after.turn());
  if (board.Attackers(move.to, position.turn()).Any()) takers &= ~board.Of(Role::kKing);
  return MaterialGain(move) - (takers.Any() ? Worth(move.promotion.value_or(move.role)) : 0);
}

// The most that the side to move gains by a move to one of `squares`.
int BestGain(const Position& position, Bitboard squares) {
  int best = 0;
  for (const Move& move : LegalMoves(position)) {
    if (MaterialGain(move) > best && squares.Has(move.to)) {
      best = std::max(best, NetGain(position, move));
    }
  }
  return best;
}

// Between the king's own metric and the straight line, so that the direct route looks best.
double StepsBetween(Square a, Square b) {
  const int files = std::abs(a.file() - b.file());
  const int ranks = std::abs(a.rank() - b.rank());
  return std::max(files, ranks) + 0.5 * std::min(files, ranks);
}

double StepsToNearest(Square from, Bitboard targets) {
  double nearest = 16;
  for (const Square target : targets) nearest = std::min(nearest, StepsBetween(from, target));
  return nearest;
}

}  // namespace

int MaterialGain(const Move& move) {
  return (move.captured ? Worth(*move.captured) : 0) +
         (move.promotion ? Worth(*move.promotion) - Worth(Role::kPawn) : 0);
}

bool IsSacrifice(const Position& position, const Move& move) {
  return !move.IsPass() &&
         BestGain(position.After(move), Bitboard::Of(move.to)) > MaterialGain(move);
}

double Appeal(const Position& position, const Move& move) {
  const Position after = position.After(move);
  double appeal = MaterialGain(move) - BestGain(after, Bitboard::All());
  if (after.InCheck()) appeal += kCheckAppeal;
  if (move.role == Role::kPawn) {
    const Bitboard others = after.board().Occupied().Without(move.to);
    const Square goal = Square::At(move.to.file(), RelativeRank(position.turn(), 7));
    const bool runs = (Between(move.to, goal).With(goal) & others).Empty();
    appeal += runs ? kRunningPawnAppeal : kPawnStepAppeal;
  }
  if (move.role == Role::kKing && !move.IsPass()) {
    const Bitboard pawns = position.board().Of(Role::kPawn);
    const Bitboard action = pawns.Any() ? pawns : position.board().Of(after.turn());
    appeal +=
        kKingStepAppeal * (StepsToNearest(move.from, action) - StepsToNearest(move.to, action));
  }
  return appeal;
}

}  // namespace miner
