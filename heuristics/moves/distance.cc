#include "heuristics/moves/distance.h"

#include <algorithm>
#include <cstdlib>

namespace miner {
namespace {

// Whether each pawn of `to` can come from its own pawn of `from`, with so many captures in all.
bool PawnsMayAdvance(Color color, Bitboard from, Bitboard to, int captures) {
  if (to.Empty()) return true;
  const Square target = to.First();
  for (const Square origin : from) {
    const int files = std::abs(target.file() - origin.file());
    const int ranks = (target.rank() - origin.rank()) * Forward(color);
    if (files <= std::min(ranks, captures) &&
        PawnsMayAdvance(color, from.Without(origin), to.Without(target), captures - files)) {
      return true;
    }
  }
  return false;
}

int FewestMoves(const Position& from, const Board& to, Color color) {
  const Board& board = from.board();
  const Square king = board.King(color);
  const Square goal = to.King(color);
  int moves = std::max(std::abs(king.file() - goal.file()), std::abs(king.rank() - goal.rank()));
  const Bitboard pawns = board.Of(Piece{color, Role::kPawn});
  const Bitboard later_pawns = to.Of(Piece{color, Role::kPawn});
  moves += (later_pawns & ~pawns).Count();
  const bool may_promote = pawns.Count() > later_pawns.Count();
  for (const Role role : kPieceRoles) {
    const Piece piece{color, role};
    for (const Square target : to.Of(piece) & ~board.Of(piece)) {
      moves += may_promote || (Attacks(piece, target, {}) & board.Of(piece)).Any() ? 1 : 2;
    }
  }
  // Castling does the work of three moves.
  return (from.castling_rooks() & board.Of(color)).Any() ? std::max(moves - 2, 0) : moves;
}

}  // namespace

bool MayLeadTo(const Slice& from, const Slice& to) {
  return std::all_of(kColors.begin(), kColors.end(), [&](Color color) {
    int promotions = 0;
    int captures = from.pawns[Opposite(color)].Count() - to.pawns[Opposite(color)].Count();
    for (const Role role : kPieceRoles) {
      const Piece own{color, role};
      const Piece enemy{Opposite(color), role};
      promotions += std::max(to.material.Count(own) - from.material.Count(own), 0);
      captures += from.material.Count(enemy) - to.material.Count(enemy);
    }
    return to.pawns[color].Count() + promotions <= from.pawns[color].Count() &&
           PawnsMayAdvance(color, from.pawns[color], to.pawns[color], captures);
  });
}

int FewestPlies(const Position& from, const Position& to) {
  const int plies = std::max(2 * FewestMoves(from, to.board(), from.turn()) - 1,
                             2 * FewestMoves(from, to.board(), Opposite(from.turn())));
  return plies + ((plies % 2 == 0) == (from.turn() == to.turn()) ? 0 : 1);
}

}  // namespace miner
