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
  const Board& board = position.board();
  Bitboard gains = board.Of(Opposite(position.turn()));
  const int seventh = RelativeRank(position.turn(), 6);
  if ((board.Of(Piece{position.turn(), Role::kPawn}) & Bitboard::Rank(seventh)).Any())
    gains |= Bitboard::Rank(RelativeRank(position.turn(), 7));
  if (const std::optional<Square> passed = position.en_passant()) gains = gains.With(*passed);
  for (const Move& move : LegalMovesTo(position, gains & squares)) {
    if (MaterialGain(move) > best) best = std::max(best, NetGain(position, move));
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

bool ThreatensAMan(const Position& after, const Move& move) {
  const Board& board = after.board();
  const Piece mover = board.At(move.to).value();
  const Bitboard targets =
      Attacks(mover, move.to, board.Occupied()) & board.Of(after.turn()) & ~board.Of(Role::kKing);
  for (const Square target : targets) {
    if (board.Attackers(target, after.turn()).Empty() ||
        (mover.role != Role::kKing && Worth(board.At(target).value().role) > Worth(mover.role)))
      return true;
  }
  return false;
}

int GainAtHand(const Position& position) { return BestGain(position, Bitboard::All()); }

bool IsForced(const Position& position) { return LegalMoves(position).size() == 1; }

bool IsSacrifice(const Position& position, const Move& move) {
  return !move.IsPass() &&
         BestGain(position.After(move), Bitboard::Of(move.to)) > MaterialGain(move) &&
         !IsForced(position);
}

bool IsCounterplay(const Position& position, const Move& move) {
  if (IsForced(position)) return false;
  const Position after = position.After(move);
  const auto stalemates = [&after](const Move& answer) {
    return MaterialGain(answer) > 0 && IsStalemate(after.After(answer));
  };
  // A man that gives no check as he is thrown away only puts off the end.
  return (after.InCheck() && (move.promotion == Role::kKnight || IsSacrifice(position, move))) ||
         std::ranges::any_of(LegalMoves(after), stalemates);
}

double Surprise(const Position& position, const Move& move) {
  const double own = Appeal(position, move);
  double best = own;
  for (const Move& other : LegalMoves(position)) best = std::max(best, Appeal(position, other));
  return best - own;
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
