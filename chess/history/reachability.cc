#include "chess/history/reachability.h"

#include "chess/history/retro_moves.h"

namespace miner {
namespace {

bool HasHistory(const Position& position, int plies, Rules rules) {
  if (plies <= 0) return true;
  return AnyRetroMove(position, rules, EnPassantRight::kUnknown, [&](const RetroMove& retro) {
    return HasHistory(retro.before, plies - 1, rules);
  });
}

}  // namespace

Reachability JudgeReachability(const Position& position, int plies, Rules rules) {
  if (plies > 0) {
    const Reachability placing = JudgePlacing(position.board());
    if (placing != Reachability::kReachable) return placing;
  }
  if (HasHistory(position, plies, rules)) return Reachability::kReachable;
  if (HasHistory(position, 1, rules)) return Reachability::kNoEarlierMove;
  const Bitboard checkers = position.Checkers();
  const Bitboard home_rank = Bitboard::Rank(RelativeRank(Opposite(position.turn()), 1));
  if ((checkers & position.board().Of(Role::kPawn) & home_rank).Any()) {
    return Reachability::kCheckByUnmovedPawn;
  }
  if (checkers.Several()) return Reachability::kImpossibleDoubleCheck;
  return checkers.Any() ? Reachability::kImpossibleCheck : Reachability::kNoLastMove;
}

}  // namespace miner
