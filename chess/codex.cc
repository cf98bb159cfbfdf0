#include "chess/codex.h"

#include <optional>

#include "chess/reachability.h"
#include "chess/retro_moves.h"

namespace miner {
namespace {

Bitboard CastlingNotDisproved(Setup setup) {
  Bitboard rooks;
  for (const Square corner : Bitboard::BackRanks() & (Bitboard::File(0) | Bitboard::File(7))) {
    setup.castling_rooks = Bitboard::Of(corner);
    const absl::StatusOr<Position> position = Position::FromSetup(setup);
    if (position.ok() && JudgeReachability(*position) == Reachability::kReachable) {
      rooks |= setup.castling_rooks;
    }
  }
  return rooks;
}

// The square that a pawn has skipped, if nothing else can have been the last move.
std::optional<Square> ProvedDoubleStep(const Position& diagram) {
  std::optional<Square> skipped;
  const auto leaves_doubt = [&](const RetroMove& retro) {
    if (JudgeReachability(retro.before) != Reachability::kReachable) return false;
    const std::optional<Square> right = retro.before.After(retro.move).en_passant();
    if (!right || skipped) return true;
    skipped = right;
    return false;
  };
  if (AnyRetroMove(diagram, Rules::kCodex, EnPassantRight::kUnknown, leaves_doubt)) return {};
  return skipped;
}

}  // namespace

Position WithCodexRights(const Position& diagram) {
  Setup setup = diagram.setup();
  setup.en_passant.reset();
  setup.castling_rooks = {};
  const std::optional<Square> skipped = ProvedDoubleStep(*Position::FromSetup(setup));
  setup.castling_rooks = CastlingNotDisproved(setup);
  setup.en_passant = skipped;
  return *Position::FromSetup(setup);
}

}  // namespace miner
