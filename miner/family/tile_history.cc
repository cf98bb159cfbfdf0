#include "miner/family/tile_history.h"

#include "chess/history/reachability.h"

namespace miner {
namespace {

// The placements that `plies` king steps can lead to. A step can be made in either direction.
Tile AfterKingSteps(const Board& men, Color to_move, int plies) {
  const ByColor<Tile> legal = {{LegalKings(men, Color::kWhite), LegalKings(men, Color::kBlack)}};
  Color mover = plies % 2 == 0 ? to_move : Opposite(to_move);
  Tile reached = legal[mover];
  for (int ply = 0; ply < plies; ++ply, mover = Opposite(mover)) {
    reached = KingSteps(reached, mover) & legal[Opposite(mover)];
  }
  return reached;
}

// Where the man on `to` may just have come from, the kings aside.
Bitboard QuietOrigins(const Board& men, Piece piece, Square to) {
  if (piece.role != Role::kPawn) return Attacks(piece, to, men.Occupied()) & ~men.Occupied();
  const Bitboard behind = Bitboard::Of(Square::At(to.file(), to.rank() - Forward(piece.color)));
  return behind & ~men.Occupied() & ~Bitboard::BackRanks();
}

}  // namespace

Tile KingsWithDoubtfulHistory(const Board& men, Color to_move, const Tile& kings, int plies) {
  if (plies > 0 && JudgePlacing(men) != Reachability::kReachable) return kings;
  Tile doubtful = kings - AfterKingSteps(men, to_move, plies);
  if (plies == 0) return doubtful;
  const Color mover = Opposite(to_move);
  for (const Role role : kRoles) {
    const Piece piece{mover, role};
    for (const Square to : men.Of(piece)) {
      for (const Square from : QuietOrigins(men, piece, to)) {
        if (!doubtful.Any()) return doubtful;
        Board before = men;
        before.Clear(to);
        before.Put(piece, from);
        doubtful -= AvoidingSquares(AfterKingSteps(before, mover, plies - 1), Between(from, to));
      }
    }
  }
  return doubtful;
}

}  // namespace miner
