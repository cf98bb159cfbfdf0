#include "tests/support/random_chess.h"

#include "chess/play/legal_moves.h"

namespace miner {

Position RandomChess::PositionOf(const Material& material, std::optional<Color> turn) {
  while (true) {
    Board board;
    for (const Color color : kColors) {
      for (const Role role : kRoles) {
        const Piece piece{color, role};
        const Bitboard barred = role == Role::kPawn ? Bitboard::BackRanks() : Bitboard();
        while (board.Of(piece).Count() < material.Count(piece)) {
          const Square square = Square::FromIndex(Below(64));
          if (!(board.Occupied() | barred).Has(square)) board.Put(piece, square);
        }
      }
    }
    if (const auto position = Position::FromBoard(board, turn.value_or(kColors[Below(2)]))) {
      return *position;
    }
  }
}

Material RandomChess::MaterialOf(int other_men) {
  Material material;
  for (int i = 0; i < other_men; ++i) {
    material = material.With({kColors[Below(2)], kRoles[1 + Below(kRoles.size() - 1)]});
  }
  return material;
}

std::optional<Move> RandomChess::MoveIn(const Position& position) {
  const MoveList moves = LegalMoves(position);
  if (moves.empty()) return std::nullopt;
  return moves[Below(moves.size())];
}

}  // namespace miner
