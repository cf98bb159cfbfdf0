// A setup is whatever someone wrote down; a position is a setup that has been found legal.
#pragma once

#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "chess/board/board.h"
#include "chess/play/move.h"

namespace miner {

struct Setup {
  Board board = {};
  Color turn = Color::kWhite;
  Bitboard castling_rooks = {};                     // The corner rooks that may still castle.
  std::optional<Square> en_passant = std::nullopt;  // The square that a pawn has just skipped.
  int halfmove_clock = 0;
  int move_number = 1;
};

class Position {
 public:
  // Names every fault of an illegal setup. An en-passant square is kept only if a capture there is
  // legal. Whether the position can arise in a game is not examined.
  static absl::StatusOr<Position> FromSetup(const Setup& setup);

  // The quick way for generated boards: no castling, no en passant, and no reason if illegal.
  [[nodiscard]] static std::optional<Position> FromBoard(const Board& board, Color turn);

  [[nodiscard]] const Setup& setup() const { return setup_; }
  [[nodiscard]] const Board& board() const { return setup_.board; }
  [[nodiscard]] Color turn() const { return setup_.turn; }
  [[nodiscard]] Bitboard castling_rooks() const { return setup_.castling_rooks; }
  [[nodiscard]] std::optional<Square> en_passant() const { return setup_.en_passant; }
  [[nodiscard]] int halfmove_clock() const { return setup_.halfmove_clock; }
  [[nodiscard]] int move_number() const { return setup_.move_number; }

  [[nodiscard]] int MenCount() const { return board().Occupied().Count(); }
  [[nodiscard]] Bitboard Checkers() const {
    return board().Attackers(board().King(turn()), Opposite(turn()));
  }
  [[nodiscard]] bool InCheck() const { return Checkers().Any(); }

  // The pawns that may legally capture en passant.
  [[nodiscard]] Bitboard EnPassantCapturers() const;

  // The position after a legal move, or after a pass when not in check.
  [[nodiscard]] Position After(const Move& move) const;
  [[nodiscard]] Position AfterLine(std::span<const Move> line) const {
    Position position = *this;
    for (const Move& move : line) position = position.After(move);
    return position;
  }

  // Positions are equal as in the repetition rule: the move counters do not matter.
  bool operator==(const Position& other) const {
    return board() == other.board() && turn() == other.turn() &&
           castling_rooks() == other.castling_rooks() && en_passant() == other.en_passant();
  }

  template <typename H>
  friend H AbslHashValue(H state, const Position& position) {
    return H::combine(std::move(state), position.board(), position.turn());
  }

 private:
  explicit Position(const Setup& setup);

  Setup setup_;
};

// The start, and the position after each move.
[[nodiscard]] inline std::vector<Position> PositionsAlong(const Position& start,
                                                          std::span<const Move> line) {
  std::vector<Position> positions = {start};
  for (const Move& move : line) positions.push_back(positions.back().After(move));
  return positions;
}

}  // namespace miner
