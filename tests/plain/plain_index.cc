#include "tests/plain/plain_index.h"

#include <algorithm>
#include <limits>

namespace miner {

PlainIndex::PlainIndex(const Position& sample, bool fold)
    : castling_rooks_(sample.castling_rooks()) {
  for (const Color color : kColors) {
    pawns_.Put({color, Role::kPawn}, sample.board().Of(Piece{color, Role::kPawn}));
    for (const Role role : kRoles) {
      const Piece kind{color, role};
      const auto count = static_cast<std::size_t>(sample.board().Of(kind).Count());
      if (role == Role::kPawn || count == 0) continue;
      kinds_.push_back(kind);
      men_.insert(men_.end(), count, kind);
    }
  }
  const bool folds = fold && pawns_.Occupied().Empty() && castling_rooks_.Empty();
  const auto symmetries = std::span(kSymmetries).first(folds ? 8 : 1);
  for (const Square king : Bitboard::All()) {
    Square lowest = king;
    for (const Symmetry symmetry : symmetries) lowest = std::min(lowest, symmetry(king));
    for (const Symmetry symmetry : symmetries) {
      if (symmetry(king) == lowest) symmetries_[king.index()].push_back(symmetry);
    }
    size_ = std::max(size_, lowest.index() + 1);
  }
  size_ = 2 * size_ << (6 * std::min<std::size_t>(men_.size() - 1, 8));
}

std::size_t PlainIndex::NumberOf(const Position& position) const {
  const Board& board = position.board();
  std::size_t least = std::numeric_limits<std::size_t>::max();
  for (const Symmetry symmetry : symmetries_[board.King(Color::kWhite).index()]) {
    std::size_t number = 0;
    for (const Piece kind : kinds_) {
      for (const Square square : symmetry(board.Of(kind))) number = 64 * number + square.index();
    }
    least = std::min(least, number);
  }
  return 2 * least + (position.turn() == Color::kWhite ? 0 : 1);
}

std::optional<Position> PlainIndex::PositionAt(std::size_t number) const {
  Board board = pawns_;
  std::size_t digits = number / 2;
  for (auto man = men_.rbegin(); man != men_.rend(); ++man, digits /= 64) {
    const Square square = Square::FromIndex(digits % 64);
    if (board.Occupied().Has(square)) return std::nullopt;
    board.Put(*man, square);
  }
  const auto position = PositionOf(board, kColors[number % 2]);
  return position && NumberOf(*position) == number ? position : std::nullopt;
}

std::optional<Position> PlainIndex::PositionOf(const Board& board, Color turn) const {
  if (castling_rooks_.Empty()) return Position::FromBoard(board, turn);
  if ((castling_rooks_ & ~board.Of(Role::kRook)).Any()) return std::nullopt;
  const auto position =
      Position::FromSetup({.board = board, .turn = turn, .castling_rooks = castling_rooks_});
  return position.ok() ? std::optional(*position) : std::nullopt;
}

}  // namespace miner
