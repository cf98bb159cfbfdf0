#include "solver/tiles/exit_origins.h"

#include "solver/kernels/tile_sets.h"
#include "solver/tiles/mobility.h"

namespace miner {

void AddOrigins(Tile& origins, const ExitMove& move, const Tile& targets, Orientation orientation) {
  const Piece mover = move.exit->mover;
  if (mover.role == Role::kKing) {
    // One row or column is all that a king's capture needs, so the tile need not be turned.
    const Symmetry symmetry = orientation.OfSquares();
    const Bitboard others = OtherKings(targets, orientation(mover.color), symmetry(move.to));
    if (others.Any()) AddKingCaptures(origins, mover.color, move.to, symmetry.Inverse()(others));
  } else if (orientation.swaps_colors) {
    AddAvoiding(origins, orientation.Restore(targets), move.path);
  } else if (!orientation.symmetry.IsIdentity()) {
    AddAvoiding(origins, Transformed(targets, orientation.symmetry.Inverse()), move.path);
  } else {
    AddAvoiding(origins, targets, move.path);
  }
}

void AddOrigins(Tile& origins, const ExitMove& move, const StoredTile& stored, Plane plane) {
  plane.to_move = stored.orientation(plane.to_move);
  const BlockResults& results = stored.block->results();
  if (results.IsKnownEmpty(stored.offset, plane)) return;
  if (!move.exit->SharesTargets()) {
    Tile spare;
    return AddOrigins(origins, move, results.Peek(stored.offset, plane, spare), stored.orientation);
  }
  const Tile& targets = results.At(stored.offset, plane);
  if (move.exit->mover.role == Role::kKing) {
    const bool is_row = plane.to_move == Color::kBlack;
    results.FetchAhead(
        stored.offset, plane,
        is_row ? Bitboard::Of(stored.orientation.OfSquares()(move.to)) : Bitboard::All());
  }
  AddOrigins(origins, move, targets, stored.orientation);
}

Tile MustCaptureEnPassant(const ExitMove& move, Rules rules) {
  const Color stepper = move.exit->mover.color;
  const Color replier = Opposite(stepper);
  Tile kings{};
  for (const EnPassantReply& reply : move.exit->en_passant_replies) {
    kings |= LegalKings(AfterEnPassant(move, reply), stepper);
  }
  kings &= LegalKings(move.after, replier);
  kings = WithoutQuietMove(move.after, replier, kings, LegalKings(move.after, stepper));
  if (!kings.Any()) return kings;
  return WithoutExit(move.after, ExitsOf(move.exit->child, replier, rules), kings);
}

}  // namespace miner
