// Moves taken back: un-captures, un-promotions, un-en-passant and un-castling included.
#pragma once

#include <vector>

#include "absl/functional/function_ref.h"
#include "chess/play/move.h"
#include "chess/play/position.h"
#include "chess/play/rules.h"

namespace miner {

// `move` is legal in `before`, and leads to the position that was asked about. `before` has just
// the castling and en-passant rights that this requires.
struct RetroMove {
  Move move;
  Position before;
};

// How to read a position that has no en-passant right.
enum class EnPassantRight : std::uint8_t {
  kAsGiven,  // The last move was no double step that allows the capture.
  kUnknown,  // It may have been: the position is only a diagram.
};

// Every last move, those that restore no man first.
[[nodiscard]] std::vector<RetroMove> RetroMoves(const Position& position,
                                                Rules rules = Rules::kCodex,
                                                EnPassantRight right = EnPassantRight::kAsGiven);

// Whether some last move satisfies `accept`. Generates no more moves than it must.
bool AnyRetroMove(const Position& position, Rules rules, EnPassantRight right,
                  absl::FunctionRef<bool(const RetroMove&)> accept);

}  // namespace miner
