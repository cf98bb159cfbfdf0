// Numbers the positions that share one material, one placement of the pawns and one set of castling
// rights, for the plain solver.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <vector>

#include "chess/play/position.h"
#include "chess/play/symmetry.h"

namespace miner {

class PlainIndex {
 public:
  // With `fold`, the reflections of a position without pawns or castling share its number.
  PlainIndex(const Position& sample, bool fold);

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t NumberOf(const Position& position) const;
  // Nothing if no legal position has this number.
  [[nodiscard]] std::optional<Position> PositionAt(std::size_t number) const;
  // Nothing if the board is illegal, or does not allow this index's castling rights.
  [[nodiscard]] std::optional<Position> PositionOf(const Board& board, Color turn) const;

 private:
  Board pawns_;
  Bitboard castling_rooks_;
  std::vector<Piece> kinds_;  // Of the men that are no pawns, the White king first.
  std::vector<Piece> men_;    // The same, with like men repeated.
  // By the White king's square, the symmetries that take it to the lowest square.
  std::array<std::vector<Symmetry>, 64> symmetries_;
  std::size_t size_ = 0;
};

}  // namespace miner
