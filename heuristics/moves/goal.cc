#include "heuristics/moves/goal.h"

#include <algorithm>

#include "chess/play/legal_moves.h"
#include "platform/status.h"
#include "solver/values/refusal.h"

namespace miner {
namespace {

// Asks only whether each move keeps the goal, and the values of those that do.
absl::StatusOr<SortedMoves> ProveMoves(Oracle& oracle, Goal goal, const Position& position) {
  SortedMoves sorted;
  const bool is_defence_of_draw = goal == Goal::kDraw && position.turn() == Color::kBlack;
  for (const Move& move : LegalMoves(position, oracle.rules())) {
    const Position after = position.After(move);
    absl::StatusOr<bool> keeps = Achieves(oracle, goal, after);
    if (keeps.ok() && !*keeps) continue;
    const absl::StatusOr<Value> value =
        keeps.ok() ? ProbeMove(oracle, position, move, Metric::kResult) : keeps.status();
    if (IsOutOfReach(value.status())) {
      sorted.open.push_back(move);
      sorted.refusal = value.status();
      continue;
    }
    MINER_RETURN_IF_ERROR(value.status());
    if (!is_defence_of_draw || value->outcome != Outcome::kLoss)
      sorted.keeping.push_back({move, *value});
  }
  MINER_ASSIGN_OR_RETURN(const bool ranks_by_depth, goal == Goal::kWin && sorted.keeping.size() > 1
                                                        ? HasDepths(oracle, position)
                                                        : false);
  if (ranks_by_depth) {
    for (RankedMove& kept : sorted.keeping) {
      MINER_ASSIGN_OR_RETURN(kept.value, ProbeMove(oracle, position, kept.move, Metric::kDtz));
    }
  }
  std::stable_sort(sorted.keeping.begin(), sorted.keeping.end(),
                   [](const auto& a, const auto& b) { return a.value.IsBetterThan(b.value); });
  return sorted;
}

}  // namespace

absl::StatusOr<SortedMoves> SortMoves(Oracle& oracle, Goal goal, const Position& position) {
  if (oracle.SourceOf(position) == Source::kProofs) return ProveMoves(oracle, goal, position);
  MINER_ASSIGN_OR_RETURN(const bool has_depths,
                         goal == Goal::kWin ? HasDepths(oracle, position) : false);
  MINER_ASSIGN_OR_RETURN(std::vector<RankedMove> moves,
                         RankMoves(oracle, position, has_depths ? Metric::kDtz : Metric::kResult));
  std::erase_if(moves, [&](const RankedMove& move) {
    const Outcome outcome = ForWhite(position, move.value.outcome);
    const bool blunder =
        goal == Goal::kDraw && position.turn() == Color::kBlack && outcome == Outcome::kWin;
    return blunder || !Achieves(goal, outcome, oracle.rules());
  });
  return SortedMoves{std::move(moves)};
}

absl::StatusOr<std::vector<RankedMove>> MovesKeeping(Oracle& oracle, Goal goal,
                                                     const Position& position) {
  MINER_ASSIGN_OR_RETURN(SortedMoves sorted, SortMoves(oracle, goal, position));
  MINER_RETURN_IF_ERROR(sorted.refusal);
  return std::move(sorted.keeping);
}

absl::StatusOr<std::vector<Move>> Defences(Oracle& oracle, Goal goal, const Position& position) {
  std::vector<Move> replies;
  for (const Move& reply : LegalMoves(position, oracle.rules())) {
    if (goal == Goal::kDraw) {
      MINER_ASSIGN_OR_RETURN(const bool loses, Achieves(oracle, Goal::kWin, position.After(reply)));
      if (loses) continue;
    }
    replies.push_back(reply);
  }
  return replies;
}

}  // namespace miner
