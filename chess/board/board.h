// Men on squares, with no side to move and no claim to be legal. The kings may be absent.
#pragma once

#include <compare>
#include <optional>
#include <utility>

#include "chess/board/attacks.h"
#include "chess/board/bitboard.h"
#include "chess/board/piece.h"

namespace miner {

class Board {
 public:
  [[nodiscard]] constexpr Bitboard Occupied() const {
    return by_color_[Color::kWhite] | by_color_[Color::kBlack];
  }
  [[nodiscard]] constexpr Bitboard Of(Color color) const { return by_color_[color]; }
  [[nodiscard]] constexpr Bitboard Of(Role role) const { return by_role_[role]; }
  [[nodiscard]] constexpr Bitboard Of(Piece piece) const {
    return Of(piece.color) & Of(piece.role);
  }
  [[nodiscard]] constexpr Square King(Color color) const {
    return Of(Piece{color, Role::kKing}).First();
  }

  [[nodiscard]] constexpr std::optional<Piece> At(Square square) const {
    for (const Role role : kRoles) {
      if (Of(role).Has(square)) {
        return Piece{Of(Color::kWhite).Has(square) ? Color::kWhite : Color::kBlack, role};
      }
    }
    return std::nullopt;
  }

  // Puts men on empty squares.
  constexpr void Put(Piece piece, Bitboard squares) {
    assert((Occupied() & squares).Empty());
    by_color_[piece.color] |= squares;
    by_role_[piece.role] |= squares;
  }
  constexpr void Put(Piece piece, Square square) { Put(piece, Bitboard::Of(square)); }

  constexpr void Clear(Bitboard squares) {
    for (Bitboard& men : by_color_.items) men &= ~squares;
    for (Bitboard& men : by_role_.items) men &= ~squares;
  }
  constexpr void Clear(Square square) { Clear(Bitboard::Of(square)); }

  [[nodiscard]] constexpr Board WithoutKings() const {
    Board men = *this;
    men.Clear(Of(Role::kKing));
    return men;
  }

  // The men of `color` that attack `target` when only `occupied` blocks lines.
  [[nodiscard]] Bitboard Attackers(Square target, Color color, Bitboard occupied) const {
    const Bitboard queens = Of(Role::kQueen);
    const Bitboard straight = Of(color) & (queens | Of(Role::kRook));
    const Bitboard diagonal = Of(color) & (queens | Of(Role::kBishop));
    Bitboard attackers = Of(color) & ((KingAttacks(target) & Of(Role::kKing)) |
                                      (KnightAttacks(target) & Of(Role::kKnight)) |
                                      (PawnAttacks(Opposite(color), target) & Of(Role::kPawn)));
    if (straight.Any()) attackers |= RookAttacks(target, occupied) & straight;
    if (diagonal.Any()) attackers |= BishopAttacks(target, occupied) & diagonal;
    return attackers;
  }
  [[nodiscard]] Bitboard Attackers(Square target, Color color) const {
    return Attackers(target, color, Occupied());
  }

  constexpr auto operator<=>(const Board&) const = default;

  template <typename H>
  friend H AbslHashValue(H state, const Board& board) {
    // Three bits tell the roles apart, so four words describe the board.
    const Bitboard queens = board.Of(Role::kQueen);
    const Bitboard bishops = board.Of(Role::kBishop);
    const Bitboard pawns = board.Of(Role::kPawn);
    return H::combine(std::move(state), board.Of(Color::kWhite).bits(),
                      (board.Of(Role::kKing) | queens | bishops).bits(),
                      (board.Of(Role::kRook) | queens | pawns).bits(),
                      (board.Of(Role::kKnight) | bishops | pawns).bits());
  }

 private:
  ByColor<Bitboard> by_color_;
  ByRole<Bitboard> by_role_;
};

}  // namespace miner
