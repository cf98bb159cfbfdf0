// The squares that each man attacks, and the lines between squares.
#pragma once

#include <array>

#include "chess/board/bitboard.h"
#include "chess/board/piece.h"

namespace miner {
namespace attack_tables {

using BySquare = std::array<Bitboard, 64>;

// Rays 0 to 3 run towards h8 (east, north, north-east, north-west); ray d + 4 is ray d reversed.
extern const std::array<BySquare, 8> kRays;
extern const BySquare kKing;
extern const BySquare kKnight;
extern const ByColor<BySquare> kPawn;
extern const std::array<BySquare, 64> kBetween;
extern const std::array<BySquare, 64> kBehind;

// Both rays of one line, each up to its first blocker. The corners are blockers that hide nothing.
[[nodiscard]] inline Bitboard Line(std::size_t ray, Square from, Bitboard occupied) {
  const Bitboard up = kRays[ray][from.index()];
  const Bitboard down = kRays[ray + 4][from.index()];
  const Square top = (up & occupied).With(Square::At(7, 7)).First();
  const Square bottom = (down & occupied).With(Square::At(0, 0)).Last();
  return (up | down) & Bitboard((std::uint64_t{2} << top.index()) - Bitboard::Of(bottom).bits());
}

}  // namespace attack_tables

[[nodiscard]] inline Bitboard KingAttacks(Square from) {
  return attack_tables::kKing[from.index()];
}
[[nodiscard]] inline Bitboard KnightAttacks(Square from) {
  return attack_tables::kKnight[from.index()];
}
[[nodiscard]] inline Bitboard PawnAttacks(Color color, Square from) {
  return attack_tables::kPawn[color][from.index()];
}
[[nodiscard]] inline Bitboard RookAttacks(Square from, Bitboard occupied) {
  return attack_tables::Line(0, from, occupied) | attack_tables::Line(1, from, occupied);
}
[[nodiscard]] inline Bitboard BishopAttacks(Square from, Bitboard occupied) {
  return attack_tables::Line(2, from, occupied) | attack_tables::Line(3, from, occupied);
}

[[nodiscard]] inline Bitboard Attacks(Piece piece, Square from, Bitboard occupied) {
  switch (piece.role) {
    case Role::kKing:
      return KingAttacks(from);
    case Role::kQueen:
      return RookAttacks(from, occupied) | BishopAttacks(from, occupied);
    case Role::kRook:
      return RookAttacks(from, occupied);
    case Role::kBishop:
      return BishopAttacks(from, occupied);
    case Role::kKnight:
      return KnightAttacks(from);
    case Role::kPawn:
      return PawnAttacks(piece.color, from);
  }
  return {};
}

// The squares strictly between two on one rank, file or diagonal; otherwise none.
[[nodiscard]] inline Bitboard Between(Square a, Square b) {
  return attack_tables::kBetween[a.index()][b.index()];
}

// The squares that a man on `blocker` hides from a line piece on `from`.
[[nodiscard]] inline Bitboard Behind(Square from, Square blocker) {
  return attack_tables::kBehind[from.index()][blocker.index()];
}

}  // namespace miner
