#include "chess/play/symmetry.h"

#include <algorithm>
#include <tuple>
#include <utility>

namespace miner {
namespace {

// The image of a legal position under a symmetry of its play is legal.
Position WithBoard(const Position& position, const Board& board, Color turn, Symmetry symmetry) {
  Setup setup = position.setup();
  setup.board = board;
  setup.turn = turn;
  setup.castling_rooks = symmetry(setup.castling_rooks);
  if (setup.en_passant) setup.en_passant = symmetry(*setup.en_passant);
  return Position::FromSetup(setup).value();
}

}  // namespace

Board Symmetry::operator()(const Board& board) const {
  Board image;
  const Bitboard white = (*this)(board.Of(Color::kWhite));
  for (const Role role : kRoles) {
    if (board.Of(role).Empty()) continue;
    const Bitboard men = (*this)(board.Of(role));
    image.Put({Color::kWhite, role}, men & white);
    image.Put({Color::kBlack, role}, men & ~white);
  }
  return image;
}

Move Symmetry::operator()(Move move) const {
  if (move.IsPass()) return move;
  move.from = (*this)(move.from);
  move.to = (*this)(move.to);
  return move;
}

Position Symmetry::operator()(const Position& position) const {
  assert(index() < SymmetriesOf(position).size());
  return WithBoard(position, (*this)(position.board()), position.turn(), *this);
}

bool ComesBefore(const Board& a, const Board& b) {
  const auto pawns = [](const Board& board) {
    const Bitboard all = board.Of(Role::kPawn);
    const Bitboard white = all & board.Of(Color::kWhite);
    return std::tuple(FilesOf(all), FilesOf(white), all, white);
  };
  if (a.Of(Role::kPawn).Empty() && b.Of(Role::kPawn).Empty()) return a < b;
  return pawns(a) != pawns(b) ? pawns(a) < pawns(b) : a < b;
}

Board UprightBoard(const Position& position) { return UprightSymmetry(position)(position.board()); }

Symmetry UprightSymmetry(const Position& position) {
  const Board men = position.board().WithoutKings();
  const auto kings = [&board = position.board()](Symmetry symmetry) {
    return std::pair(symmetry(board.King(Color::kWhite)), symmetry(board.King(Color::kBlack)));
  };
  const std::span<const Symmetry> symmetries = SymmetriesOf(position);
  return *std::min_element(symmetries.begin(), symmetries.end(), [&](Symmetry a, Symmetry b) {
    return a(men) != b(men) ? ComesBefore(a(men), b(men)) : kings(a) < kings(b);
  });
}

Board SwapColors(const Board& board) {
  Board image;
  for (const Color color : kColors) {
    for (const Role role : kRoles) {
      image.Put({Opposite(color), role}, Symmetry::MirrorRanks()(board.Of(Piece{color, role})));
    }
  }
  return image;
}

Position SwapColors(const Position& position) {
  return WithBoard(position, SwapColors(position.board()), Opposite(position.turn()),
                   Symmetry::MirrorRanks());
}

}  // namespace miner
