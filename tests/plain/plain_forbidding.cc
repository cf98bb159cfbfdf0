#include "tests/plain/plain_forbidding.h"

#include <algorithm>

#include "platform/status.h"

namespace miner {

bool MightComeBefore(const Board& earlier, const Board& later) {
  for (const Color color : kColors) {
    const Bitboard pawns = earlier.Of(Piece{color, Role::kPawn});
    int unexplained = later.Of(Piece{color, Role::kPawn}).Count();
    for (const Role role : kPieceRoles) {
      const Piece piece{color, role};
      unexplained += std::max(0, later.Of(piece).Count() - earlier.Of(piece).Count());
    }
    if (unexplained > pawns.Count()) return false;
    for (const Square pawn : later.Of(Piece{color, Role::kPawn})) {
      bool has_origin = false;
      for (const Square origin : pawns) {
        has_origin |= RelativeRank(color, origin.rank()) <= RelativeRank(color, pawn.rank());
      }
      if (!has_origin) return false;
    }
  }
  return true;
}

absl::StatusOr<Value> PlainForbidding::Probe(const Position& position, Metric /*metric*/) {
  const Board& board = position.board();
  const auto might_follow = [&](const Position& declared) {
    return MightComeBefore(board, declared.board());
  };
  if (std::ranges::none_of(declared_.positions, might_follow))
    return usual_.Probe(position, Metric::kResult);
  std::unique_ptr<PlainPhase>& phase =
      phases_[{Material::Of(board), board.Of(Piece{Color::kWhite, Role::kPawn}),
               board.Of(Piece{Color::kBlack, Role::kPawn}), position.castling_rooks()}];
  if (!phase) {
    MINER_ASSIGN_OR_RETURN(phase, PlainPhase::Solve(position, Metric::kDtz, *this, declared_));
  }
  return phase->ValueOf(position);
}

}  // namespace miner
