#include "heuristics/scoring/zugzwang.h"

#include <algorithm>

#include "chess/play/legal_moves.h"
#include "chess/zugzwangs/packed_zugzwangs.h"
#include "platform/status.h"
#include "solver/values/refusal.h"

namespace miner {
namespace {

constexpr int kLongestTry = 3;  // In moves.

struct TrySearch {
  Oracle& oracle;
  Goal goal;
  const Board& target;

  [[nodiscard]] bool InRange(const Position& position, Color color, int moves) const {
    return (target.Of(color) & ~position.board().Of(color)).Count() <= moves;
  }

  // The play from `move` on that reaches the target in just so many moves, or none.
  [[nodiscard]] absl::StatusOr<std::vector<Move>> Play(const Position& position, const Move& move,
                                                       int moves, bool needs_only_reply) const {
    const Position tried = position.After(move);
    std::vector<Move> none;
    if (!InRange(tried, Color::kWhite, moves - 1) || !InRange(tried, Color::kBlack, moves)) {
      return none;
    }
    MINER_ASSIGN_OR_RETURN(const std::vector<Move> refutations, Refutations(tried));
    if (needs_only_reply && refutations.size() != 1) return none;
    for (const Move& reply : refutations) {
      const Position next = tried.After(reply);
      if (moves == 1) {
        if (next.board() == target) return std::vector{move, reply};
        continue;
      }
      for (const Move& again : LegalMoves(next, oracle.rules())) {
        MINER_ASSIGN_OR_RETURN(auto play, Play(next, again, moves - 1, needs_only_reply));
        if (play.empty()) continue;
        play.insert(play.begin(), {move, reply});
        return play;
      }
    }
    return none;
  }

  [[nodiscard]] absl::StatusOr<std::vector<Move>> Refutations(const Position& position) const {
    std::vector<Move> refutations;
    for (const Move& reply : LegalMoves(position, oracle.rules())) {
      MINER_ASSIGN_OR_RETURN(const bool holds, Achieves(oracle, goal, position.After(reply)));
      if (!holds) refutations.push_back(reply);
    }
    return refutations;
  }
};

}  // namespace

absl::StatusOr<bool> IsReciprocalZugzwang(Oracle& oracle, Goal goal, const Position& position) {
  if (position.turn() != Color::kBlack || position.en_passant() || position.InCheck() ||
      IsStalemate(position)) {
    return false;
  }
  if (oracle.rules() == Rules::kCodex && BuiltInZugzwangs().Covers(position)) {
    const Color loser = goal == Goal::kWin ? Color::kBlack : Color::kWhite;
    return BuiltInZugzwangs().Find(position.board(), loser).has_value();
  }
  MINER_ASSIGN_OR_RETURN(const bool achieved, OrIfOutOfReach(Achieves(oracle, goal, position)));
  if (!achieved) return false;
  MINER_ASSIGN_OR_RETURN(
      const bool with_move,
      OrIfOutOfReach(Achieves(oracle, goal, position.After(Move::Pass())), true));
  return !with_move;
}

absl::StatusOr<std::vector<std::vector<Move>>> ThematicTries(Oracle& oracle, Goal goal,
                                                             const Position& position,
                                                             const Position& zugzwang) {
  const TrySearch search{oracle, goal, zugzwang.board()};
  std::vector<std::vector<Move>> tries;
  for (const Move& move : LegalMoves(position, oracle.rules())) {
    for (int moves = 1; moves <= kLongestTry; ++moves) {
      MINER_ASSIGN_OR_RETURN(auto play,
                             OrIfOutOfReach(search.Play(position, move, moves, moves > 1)));
      if (play.empty()) continue;
      tries.push_back(std::move(play));
      break;
    }
  }
  std::stable_sort(tries.begin(), tries.end(),
                   [](const auto& a, const auto& b) { return a.size() < b.size(); });
  return tries;
}

}  // namespace miner
