// Where a man could go if no king were in danger.
#pragma once

#include "chess/board/board.h"

namespace miner {

// Without castling and en passant.
[[nodiscard]] inline Bitboard MoveTargets(const Board& board, Square from) {
  const Piece piece = board.At(from).value();
  const Bitboard attacks = Attacks(piece, from, board.Occupied());
  if (piece.role != Role::kPawn) return attacks & ~board.Of(piece.color);
  Bitboard targets = attacks & board.Of(Opposite(piece.color));
  const int steps = RelativeRank(piece.color, from.rank()) == 1 ? 2 : 1;
  for (int step = 1; step <= steps; ++step) {
    const Square to = Square::At(from.file(), from.rank() + step * Forward(piece.color));
    if (board.Occupied().Has(to)) break;
    targets = targets.With(to);
  }
  return targets;
}

}  // namespace miner
