#include "heuristics/moves/goal.h"

#include <algorithm>
#include "chess/play/legal_moves.h"
#include "platform/status.h"
#include "solver/values/refusal.h"

namespace miner {
namespace {

// Asks only whether each move keeps the goal, and the values of those that do.
absl::StatusOr<SortedMoves> ProveMoves(Prober& prober, Goal goal, const Position& position) {
  SortedMoves sorted;
  const bool is_defence_of_draw = goal == Goal::kDraw && position.turn() == Color::kBlack;
  for (const Move& move : LegalMoves(position, prober.rules())) {
    const Position after = position.After(move);
    absl::StatusOr<bool> keeps = Achieves(prober, goal, after);
    if (keeps.ok() && !*keeps) continue;
    const absl::StatusOr<Value> value =
        keeps.ok() ? ProbeMove(prober, position, move, Metric::kResult) : keeps.status();
    if (IsOutOfReach(value.status())) {
      sorted.open.push_back(move);
      sorted.refusal = value.status();
      continue;
    }
    MINER_RETURN_IF_ERROR(value.status());
    if (!is_defence_of_draw || value->outcome != Outcome::kLoss)
      sorted.keeping.push_back({move, *value});
  }
  if (goal == Goal::kWin && sorted.keeping.size() > 1 && prober.ReachesDepths(position)) {
    for (RankedMove& kept : sorted.keeping) {
      MINER_ASSIGN_OR_RETURN(kept.value, ProbeMove(prober, position, kept.move, Metric::kDtz));
    }
  }
  std::stable_sort(sorted.keeping.begin(), sorted.keeping.end(),
                   [](const auto& a, const auto& b) { return a.value.IsBetterThan(b.value); });
  return sorted;
}

}  // namespace

absl::StatusOr<SortedMoves> SortMoves(Prober& prober, Goal goal, const Position& position) {
  if (prober.NeedsProof(position)) return ProveMoves(prober, goal, position);
  MINER_ASSIGN_OR_RETURN(std::vector<RankedMove> moves, MovesKeeping(prober, goal, position));
  return SortedMoves{std::move(moves)};
}

absl::StatusOr<bool> Achieves(Prober& prober, Goal goal, const Position& position) {
  if (prober.UsesBounds()) {
    MINER_ASSIGN_OR_RETURN(const bool wins, prober.Wins(position, WinnerAtStake(goal)));
    return wins == (goal == Goal::kWin);
  }
  MINER_ASSIGN_OR_RETURN(const Value value, prober.Probe(position, Metric::kResult));
  return Achieves(goal, ForWhite(position, value.outcome), prober.rules());
}

absl::StatusOr<std::vector<RankedMove>> MovesKeeping(Prober& prober, Goal goal,
                                                     const Position& position) {
  if (prober.NeedsProof(position)) {
    MINER_ASSIGN_OR_RETURN(SortedMoves sorted, ProveMoves(prober, goal, position));
    MINER_RETURN_IF_ERROR(sorted.refusal);
    return std::move(sorted.keeping);
  }
  const Metric metric =
      goal == Goal::kWin && prober.ReachesDepths(position) ? Metric::kDtz : Metric::kResult;
  MINER_ASSIGN_OR_RETURN(std::vector<RankedMove> moves, RankMoves(prober, position, metric));
  std::erase_if(moves, [&](const RankedMove& move) {
    const Outcome outcome = ForWhite(position, move.value.outcome);
    const bool blunder =
        goal == Goal::kDraw && position.turn() == Color::kBlack && outcome == Outcome::kWin;
    return blunder || !Achieves(goal, outcome, prober.rules());
  });
  return moves;
}

absl::StatusOr<std::vector<Move>> Defences(Prober& prober, Goal goal, const Position& position) {
  std::vector<Move> replies;
  for (const Move& reply : LegalMoves(position, prober.rules())) {
    if (goal == Goal::kDraw) {
      MINER_ASSIGN_OR_RETURN(const bool loses, Achieves(prober, Goal::kWin, position.After(reply)));
      if (loses) continue;
    }
    replies.push_back(reply);
  }
  return replies;
}

}  // namespace miner
