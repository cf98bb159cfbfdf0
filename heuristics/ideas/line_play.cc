#include "heuristics/ideas/line_play.h"

#include <algorithm>

#include "chess/play/legal_moves.h"

namespace miner {
namespace {

constexpr std::size_t kPliesThatShowAGuard = 4;

Bitboard LinePiecesOn(const Board& board, Square square, Color color) {
  return board.Attackers(square, color) &
         (board.Of(Role::kQueen) | board.Of(Role::kRook) | board.Of(Role::kBishop));
}

// What the man on `blocker` hides from a piece, up to and with the next man.
Bitboard HiddenFrom(const Board& board, Square piece, Square blocker) {
  return Behind(piece, blocker) &
         Attacks(board.At(piece).value(), piece, board.Occupied().Without(blocker));
}

// The squares on which `side` could check, take or promote, and those that its far pawns must pass.
Bitboard SquaresWanted(Board board, Color side, Square offered) {
  Bitboard wanted = board.Of(side);
  const Square king = board.King(Opposite(side));
  for (const Square from : board.Of(side).Without(offered)) {
    const Piece man = board.At(from).value();
    const Bitboard reach = Attacks(man, from, board.Occupied());
    wanted |= reach & board.Of(Opposite(side));
    if (man.role == Role::kPawn) {
      const Square ahead = from.Offset(0, Forward(side)).value();
      if (RelativeRank(side, from.rank()) >= 5)
        wanted = wanted.With(ahead).With(Square::At(from.file(), RelativeRank(side, 7)));
      if (PawnAttacks(side, ahead).Has(king)) wanted = wanted.With(ahead);
    } else if (man.role != Role::kKing) {
      wanted |= reach & Attacks(man, king, board.Occupied().Without(from));
    }
  }
  return wanted;
}

// Whether, but for the man on `square`, the piece would leave the enemy king without a move, and
// guard a square beside him or pin a man.
bool LiftsStalemate(const Board& board, Square piece, Square square, Color victim) {
  const Square king = board.King(victim);
  const Bitboard occupied = board.Occupied().Without(king).Without(square);
  for (const Square flight : KingAttacks(king) & ~board.Of(victim)) {
    if (board.Attackers(flight, Opposite(victim), occupied).Empty()) return false;
  }
  const Bitboard hidden = HiddenFrom(board, piece, square);
  for (const Square flight : hidden& KingAttacks(king) & ~board.Of(victim)) {
    if (board.Attackers(flight, Opposite(victim), occupied.With(square)).Empty()) return true;
  }
  const Bitboard between = Between(square, king) & board.Occupied();
  return Behind(piece, square).Has(king) && between.Count() == 1 &&
         (between & board.Of(victim)).Any();
}

// Whether the side that is not to move could move nothing but pawns.
bool IsNearStalemate(const Position& position) {
  return std::ranges::all_of(LegalMoves(position.After(Move::Pass())),
                             [](const Move& move) { return move.role == Role::kPawn; });
}

// Whether the man on `square` leaves the line before the piece does, or the play ends first.
bool Uncovers(std::span<const Move> line, std::size_t from_ply, Square piece, Square square) {
  for (std::size_t ply = from_ply; ply < line.size(); ply += 2) {
    if (line[ply].from == piece || line[ply - 1].to == square || line[ply - 1].to == piece)
      return false;
    if (line[ply].from == square) return true;
  }
  return from_ply >= line.size();
}

}  // namespace

bool IsNovotny(const Position& position, const Move& move, std::span<const Move> sequel) {
  if (move.IsPass() || move.IsCapture() || move.role == Role::kKing) return false;
  const Color enemy = Opposite(position.turn());
  if (!LinePiecesOn(position.board(), move.to, enemy).Any()) return false;
  const Position after = position.After(move);
  const Board& board = after.board();
  const Bitboard pieces = LinePiecesOn(board, move.to, enemy);
  if (!pieces.Several()) return false;

  Bitboard wanted = SquaresWanted(board, position.turn(), move.to);
  for (const Move& next : sequel.first(std::min(sequel.size(), kPliesThatShowAGuard)))
    wanted = wanted.With(next.to);
  int guards = 0;
  for (const Square piece : pieces) {
    const Bitboard hidden = HiddenFrom(board, piece, move.to);
    guards += (hidden & pieces).Empty() && (hidden & wanted).Any() ? 1 : 0;
  }
  return guards > 1;
}

std::optional<std::size_t> FindIndian(std::span<const Position> positions,
                                      std::span<const Move> line) {
  for (std::size_t ply = 2; ply < line.size(); ++ply) {
    const Move& move = line[ply];
    const Board& board = positions[ply + 1].board();
    const Color victim = positions[ply + 1].turn();
    if (move.IsPass() || move.IsCapture() || positions[ply].InCheck() ||
        positions[ply + 1].InCheck())
      continue;
    for (const Square piece : LinePiecesOn(board, move.to, Opposite(victim))) {
      const auto brought_it = [piece](const Move& earlier) { return earlier.to == piece; };
      if (LiftsStalemate(board, piece, move.to, victim) &&
          std::ranges::any_of(line.first(ply), brought_it) && IsNearStalemate(positions[ply]) &&
          Uncovers(line, ply + 2, piece, move.to))
        return ply;
    }
  }
  return std::nullopt;
}

}  // namespace miner
