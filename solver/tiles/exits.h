// The zeroing moves that lead out of a slice, described once for all its tiles.
#pragma once

#include <optional>
#include <vector>

#include "chess/play/rules.h"
#include "solver/values/slice.h"

namespace miner {

struct EnPassantReply {
  Square from;
  Slice child;
};

// A kind of zeroing move, such as "a White rook takes a Black knight" or "e7-e8=N".
struct Exit {
  Piece mover;
  Bitboard from;  // A pawn's square, or anywhere.
  Bitboard to;    // Likewise.
  std::optional<Role> captured;
  std::optional<Role> promotion;
  Slice child;
  std::vector<EnPassantReply> en_passant_replies;  // To a double step.

  // Whether it leads to one tile from many. Any other tile is worth unpacking only in passing.
  [[nodiscard]] bool SharesTargets() const {
    return captured && mover.role != Role::kPawn &&
           (mover.role != Role::kKing || captured != Role::kPawn);
  }
};

[[nodiscard]] std::vector<Exit> ExitsOf(const Slice& slice, Color mover, Rules rules);

// An exit as it is played from one tile.
struct ExitMove {
  const Exit* exit;
  Square to;
  Bitboard path;  // Neither king may stand here.
  Board after;    // Without kings.
};

// Calls `visit(const ExitMove&)` for each way in which `men` can play the exit, kings disregarded.
template <typename Visit>
void ForEachExitMove(const Exit& exit, const Board& men, Visit visit) {
  const Color color = exit.mover.color;
  const Bitboard targets =
      exit.to & (exit.captured ? men.Of(Piece{Opposite(color), *exit.captured}) : ~men.Occupied());
  if (exit.mover.role == Role::kKing) {
    for (const Square to : targets) {
      ExitMove move{&exit, to, {}, men};
      move.after.Clear(to);
      visit(move);
    }
    return;
  }
  const bool is_pawn = exit.mover.role == Role::kPawn;
  for (const Square from : men.Of(exit.mover) & exit.from) {
    for (const Square to : targets&(is_pawn ? targets : Attacks(exit.mover, from, {}))) {
      if ((Between(from, to) & men.Occupied()).Any()) continue;
      ExitMove move{&exit, to, Between(from, to), men};
      move.after.Clear(Bitboard::Of(from).With(to));
      move.after.Put({color, exit.promotion.value_or(exit.mover.role)}, to);
      visit(move);
    }
  }
}

// The men after an en-passant reply to a double step.
[[nodiscard]] Board AfterEnPassant(const ExitMove& double_step, const EnPassantReply& reply);

}  // namespace miner
