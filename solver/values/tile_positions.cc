#include "solver/values/tile_positions.h"

namespace miner {

Position PositionAt(const Board& men, Square white_king, Square black_king, Color to_move) {
  Board board = men;
  board.Put({Color::kWhite, Role::kKing}, white_king);
  board.Put({Color::kBlack, Role::kKing}, black_king);
  return Position::FromBoard(board, to_move).value();
}

std::vector<Position> PositionsOf(const Board& men, const Tile& kings, Color to_move) {
  std::vector<Position> positions;
  for (const Square white : kings.WhiteKings()) {
    for (const Square black : kings.BlackKings(white)) {
      positions.push_back(PositionAt(men, white, black, to_move));
    }
  }
  return positions;
}

Tile KingsOf(const Board& board) {
  return Tile::WithKingsOn(Bitboard::Of(board.King(Color::kWhite)),
                           Bitboard::Of(board.King(Color::kBlack)));
}

}  // namespace miner
