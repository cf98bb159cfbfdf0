// The rights that the composers' Codex gives to a diagram, whatever its FEN may claim: castling
// stands unless the position's history disproves it, and en passant only if the history proves it.
#pragma once

#include <optional>
#include <span>

#include "chess/play/game.h"

namespace miner {

// What a composer lays down about the diagram's past, whatever its history would allow.
struct StatedRights {
  Bitboard barred_rooks;             // They may not castle.
  std::optional<Square> en_passant;  // The last move skipped it.
};

// From the tags NoCastling, with the squares of kings and rooks that have moved, and EnPassant.
[[nodiscard]] StatedRights StatedRightsOf(std::span<const Tag> tags);
void StateRights(const StatedRights& stated, Game& game);

// A right to castle may prove the double step, by ruling out the king's and the rook's last moves.
// Histories are searched to kStudyHistoryPlies. Of castling rights that exclude each other just one
// is granted: that of a rook in `preferred`, else one that the diagram claims, else White's, else
// the short side's.
[[nodiscard]] Position WithCodexRights(const Position& diagram, Bitboard preferred = {},
                                       const StatedRights& stated = {});

// For each colour, the rook with which it castles first among these moves.
[[nodiscard]] Bitboard RooksThatCastle(std::span<const Move> moves);

// The rooks that could castle but for the rights which `granted` has from WithCodexRights.
[[nodiscard]] Bitboard ExcludedCastling(const Position& granted);

}  // namespace miner
