#include "heuristics/scoring/zugzwang.h"

#include <algorithm>

#include "chess/play/legal_moves.h"
#include "chess/zugzwangs/packed_zugzwangs.h"
#include "heuristics/scoring/tries.h"
#include "platform/status.h"
#include "solver/values/refusal.h"

namespace miner {
namespace {

constexpr int kLongestTry = 3;                   // In moves.
constexpr std::size_t kPliesBeforeZugzwang = 8;  // Tries are looked for so far back.
constexpr std::size_t kMostThematicTries = 3;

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
    MINER_ASSIGN_OR_RETURN(const std::vector<Move> refutations,
                           RepliesThatRefute(oracle, tried, goal));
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

absl::StatusOr<std::vector<ThematicTry>> ThematicTries(Oracle& oracle, Goal goal,
                                                       std::span<const Position> lead) {
  const TrySearch search{oracle, goal, lead.back().board()};
  const std::size_t last = lead.size() - 2;
  std::vector<ThematicTry> tries;
  for (int moves = 1; moves <= kLongestTry && tries.empty(); ++moves) {
    for (std::size_t ply = last - std::min(last, kPliesBeforeZugzwang); ply <= last; ++ply) {
      if (lead[ply].turn() != Color::kWhite) continue;
      for (const Move& move : LegalMoves(lead[ply], oracle.rules())) {
        MINER_ASSIGN_OR_RETURN(auto play,
                               OrIfOutOfReach(search.Play(lead[ply], move, moves, moves > 1)));
        if (!play.empty()) tries.push_back({ply, std::move(play)});
        if (tries.size() == kMostThematicTries) return tries;
      }
    }
  }
  return tries;
}

}  // namespace miner
