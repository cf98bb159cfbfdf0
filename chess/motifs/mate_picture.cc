#include "chess/motifs/mate_picture.h"

#include <algorithm>

#include "chess/play/legal_moves.h"
#include "chess/play/move_targets.h"
#include "chess/play/symmetry.h"

namespace miner {
namespace {

Bitboard FieldOf(const Board& board, Color color) {
  Bitboard field;
  for (const Square king : board.Of(Piece{color, Role::kKing})) field |= KingAttacks(king);
  return field;
}

// A king does not hide the squares behind it.
Bitboard GuardsOf(const Board& board, Square square, Color king) {
  return board.Attackers(square, Opposite(king), board.Occupied().Without(board.King(king)));
}

// The men whose pin keeps them from ending the mate or the stalemate, and those that pin them.
Bitboard MenOfNeededPins(const Position& position) {
  const Board& board = position.board();
  const Square king = board.King(position.turn());
  const Bitboard checkers = position.Checkers();
  if (checkers.Several()) return {};
  const Bitboard parries =
      checkers.Any() ? checkers | Between(king, checkers.First()) : Bitboard::All();
  Bitboard men;
  for (const Square man : board.Of(position.turn()).Without(king)) {
    const Bitboard pinner =
        board.Attackers(king, Opposite(position.turn()), board.Occupied().Without(man)) & ~checkers;
    if (pinner.Any() && (MoveTargets(board, man) & parries).Any()) men |= pinner.With(man);
  }
  return men;
}

}  // namespace

bool IsFinale(const Position& position) { return !HasLegalMove(position); }

bool CanStalemate(const Position& position) {
  return std::ranges::any_of(LegalMoves(position),
                             [&](const Move& move) { return IsStalemate(position.After(move)); });
}

bool CanMate(const Position& position) {
  return std::ranges::any_of(LegalMoves(position),
                             [&](const Move& move) { return IsCheckmate(position.After(move)); });
}

Bitboard SelfBlocks(const Position& position) {
  const Board& board = position.board();
  Bitboard blocks;
  if (!position.InCheck()) return blocks;
  for (const Square square : FieldOf(board, position.turn()) & board.Of(position.turn())) {
    if (GuardsOf(board, square, position.turn()).Empty()) blocks = blocks.With(square);
  }
  return blocks;
}

Bitboard MenTakingPart(const Position& position) {
  const Board& board = position.board();
  const Color loser = position.turn();
  Bitboard men = (MenOfNeededPins(position) | position.Checkers()).With(board.King(loser));
  for (const Square square : FieldOf(board, loser))
    men |= board.Of(loser).Has(square) ? Bitboard::Of(square) : GuardsOf(board, square, loser);
  if (position.InCheck()) return men;
  for (const Square pawn : board.Of(Piece{loser, Role::kPawn}))
    men |= board.Of(Opposite(loser)) & Bitboard::Of(pawn.Offset(0, Forward(loser)).value());
  return men;
}

MatePicture MatePicture::Of(const Position& position) {
  const Board& board = position.board();
  const Color loser = position.turn();
  const Square king = board.King(loser);
  const Bitboard field = FieldOf(board, loser);
  const Bitboard pins = MenOfNeededPins(position);

  bool is_pure = true;
  for (const Square square : field) {
    const Bitboard guards = GuardsOf(board, square, loser);
    const Bitboard pinner = pins.Has(square) ? pins & Behind(king, square) : Bitboard();
    is_pure =
        is_pure && (board.Of(loser).Has(square) ? (guards & ~pinner).Empty() : !guards.Several());
  }
  const Bitboard idle = board.Occupied() & ~MenTakingPart(position);
  const Bitboard pieces =
      board.Of(Opposite(loser)) & ~board.Of(Role::kKing) & ~board.Of(Role::kPawn);
  MatePicture picture;
  if (is_pure) picture.Add(Trait::kPure);
  if (is_pure && (idle & pieces).Empty()) picture.Add(Trait::kModel);
  if (is_pure && idle.Empty()) picture.Add(Trait::kIdeal);
  if ((field & board.Occupied()).Empty()) picture.Add(Trait::kMirror);
  if (pins.Any()) picture.Add(Trait::kPin);
  if (field.Count() == 8) picture.Add(Trait::kMidBoard);
  if (SelfBlocks(position).Any()) picture.Add(Trait::kSelfBlock);
  return picture;
}

Net NetAround(const Board& board, Color king) {
  constexpr std::uint16_t kOffBoard = 0xFFFF;
  Net least;
  least.fill(kOffBoard);
  for (const Symmetry symmetry : kSymmetries) {
    Net net;
    for (int cell = 0; cell < 9; ++cell) {
      const std::optional<Square> turned =
          symmetry(board.King(king)).Offset(cell % 3 - 1, cell / 3 - 1);
      unsigned code = kOffBoard;
      if (turned) {
        const Square square = symmetry.Inverse()(*turned);
        code = 0;
        for (const Square guard : GuardsOf(board, square, king))
          code |= 1U << static_cast<unsigned>(board.At(guard).value().role);
        // Which of its own men blocks a king makes no other picture.
        if (board.Of(king).Has(square)) code |= 1U << kRoles.size();
      }
      net[static_cast<std::size_t>(cell)] = static_cast<std::uint16_t>(code);
    }
    least = std::min(least, net);
  }
  return least;
}

bool IsEcho(const Position& a, const Position& b) {
  const Color loser = a.turn();
  return loser == b.turn() && a.board().King(loser) != b.board().King(loser) && IsFinale(a) &&
         IsFinale(b) && NetAround(a.board(), loser) == NetAround(b.board(), loser);
}

}  // namespace miner
