// The legal moves of a position, and the two ways of having none.
#pragma once

#include "absl/container/inlined_vector.h"
#include "chess/play/move.h"
#include "chess/play/position.h"
#include "chess/play/rules.h"

namespace miner {

using MoveList = absl::InlinedVector<Move, 64>;

// In a fixed order: by role from king to pawn, then by origin, then by destination.
[[nodiscard]] MoveList LegalMoves(const Position& position, Rules rules = Rules::kCodex);

// Those of them that end on these squares, found without making the others.
[[nodiscard]] MoveList LegalMovesTo(const Position& position, Bitboard destinations);

[[nodiscard]] bool IsLegal(const Position& position, const Move& move, Rules rules);

// Under the Codex.
[[nodiscard]] bool HasLegalMove(const Position& position);
[[nodiscard]] bool IsCheckmate(const Position& position);
[[nodiscard]] bool IsStalemate(const Position& position);

}  // namespace miner
