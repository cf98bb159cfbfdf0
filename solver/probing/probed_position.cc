#include "solver/probing/probed_position.h"

#include <algorithm>
#include <tuple>

#include "chess/play/legal_moves.h"
#include "platform/status.h"

namespace miner {
namespace {

// What orders the moves.
Knowledge MeasureOf(const ProbedMove& move) {
  const Evaluation& evaluation = move.evaluation;
  return evaluation.dtm ? Knowledge::WithDepth(*evaluation.dtm) : evaluation.known;
}

void PutBestFirst(std::vector<ProbedMove>& moves) {
  const auto merit = [](const ProbedMove& move) {
    const Knowledge known = MeasureOf(move);
    const int depth = known.HasDepth() ? known.fewest.count() : 0;
    return std::tuple(known.at_least, known.at_most, known.HasDepth(),
                      known.at_least > Outcome::kDraw ? -depth : depth);
  };
  std::stable_sort(moves.begin(), moves.end(),
                   [&](const auto& a, const auto& b) { return merit(a) > merit(b); });
  if (moves.size() < 2) return;
  const Knowledge best = MeasureOf(moves.front());
  const auto fails = [&best](const ProbedMove& other) {
    return other.evaluation.known.at_most < best.at_least;
  };
  const auto is_worse = [&](const ProbedMove& other) {
    return fails(other) ||
           (best.HasDepth() && MeasureOf(other).HasDepth() && MeasureOf(other) != best);
  };
  moves.front().is_only_move = std::all_of(moves.begin() + 1, moves.end(), fails);
  moves.front().is_uniquely_optimal = std::all_of(moves.begin() + 1, moves.end(), is_worse);
}

// `probe` gives the value under a metric.
template <typename Probe>
absl::StatusOr<Evaluation> Evaluate(Metric metric, int halfmove_clock, Rules rules, Probe probe) {
  Evaluation evaluation;
  // DTM first: its tables hold the results that DTZ needs of the later phases.
  if (metric == Metric::kDtm) {
    MINER_ASSIGN_OR_RETURN(evaluation.dtm, probe(Metric::kDtm));
    metric = Metric::kDtz;
  }
  MINER_ASSIGN_OR_RETURN(const Value value, probe(metric));
  evaluation.known = Knowledge::Of(WithClock(value, halfmove_clock, rules), metric);
  return evaluation;
}

absl::StatusOr<std::vector<ProbedMove>> EvaluateMoves(Oracle& oracle, const Position& position,
                                                      Metric metric, int halfmove_clock) {
  std::vector<ProbedMove> moves;
  for (const Move& move : LegalMoves(position, oracle.rules())) {
    const auto probe = [&](Metric asked) { return ProbeMove(oracle, position, move, asked); };
    MINER_ASSIGN_OR_RETURN(const Evaluation evaluation,
                           Evaluate(metric, halfmove_clock, oracle.rules(), probe));
    moves.push_back({move, evaluation});
  }
  PutBestFirst(moves);
  return moves;
}

absl::StatusOr<Knowledge> LookAtMove(Oracle& oracle, const Position& position, const Move& move) {
  const Metric metric = move.IsZeroing() ? Metric::kResult : Metric::kDtz;
  MINER_ASSIGN_OR_RETURN(const Knowledge after, oracle.Look(position.After(move), metric));
  const std::optional<Value> value = after.Exact(metric);
  if (!value) return after.Reversed();
  return Knowledge::WithDepth(ValueOfMove(move, *value, Metric::kDtz, oracle.rules()));
}

// Says how the work on the results has ended.
absl::StatusOr<Settlement> SettleInFull(Oracle& oracle, const Position& position) {
  std::vector<Position> successors;
  for (const Move& move : LegalMoves(position, oracle.rules()))
    successors.push_back(position.After(move));
  MINER_ASSIGN_OR_RETURN(
      Settlement end,
      oracle.Settle({&position, 1}, {.parts = 1, .task = "proving the result", .leads_on = true}));
  MINER_ASSIGN_OR_RETURN(const Knowledge first, oracle.Look(position, Metric::kResult));
  const Color winner =
      first.at_least == Outcome::kWin ? position.turn() : Opposite(position.turn());
  Question moves{.winner = winner, .parts = 1, .task = "trying the moves"};
  if (first.outcome() != Outcome::kLoss && end != Settlement::kOverBudget) {
    MINER_ASSIGN_OR_RETURN(end, oracle.Settle(successors, moves));
  }
  moves.winner.reset();
  if (end != Settlement::kOverBudget) {
    MINER_ASSIGN_OR_RETURN(end, oracle.Settle(successors, moves));
  }
  if (first.outcome().value_or(Outcome::kDraw) != Outcome::kDraw)
    MINER_RETURN_IF_ERROR(oracle.Settle({&position, 1}, {winner, Metric::kDtz, 1}).status());
  return end;
}

}  // namespace

bool ProbedPosition::HasNews() const {
  return !evaluation.known.IsBlank() || std::ranges::any_of(moves, [](const ProbedMove& move) {
    return !move.evaluation.known.IsBlank();
  });
}

absl::StatusOr<ProbedPosition> ProbeMoves(Oracle& oracle, const Position& position, Metric metric) {
  ProbedPosition probed{position, oracle.rules(),
                        metric == Metric::kResult ? Source::kSyzygy : Source::kTables};
  const int clock = position.halfmove_clock();
  const auto probe = [&](Metric asked) { return oracle.Probe(position, asked); };
  MINER_ASSIGN_OR_RETURN(probed.evaluation, Evaluate(metric, clock, oracle.rules(), probe));
  // Not even the pass of a mutual stalemate is a move to show.
  if (ValueWithoutTables(position, oracle.rules())) return probed;
  MINER_ASSIGN_OR_RETURN(probed.moves, EvaluateMoves(oracle, position, metric, clock));
  return probed;
}

absl::StatusOr<ProbedPosition> ProbeInFull(Oracle& oracle, const Position& position,
                                           Metric metric) {
  MINER_ASSIGN_OR_RETURN(ProbedPosition probed, ProbeMoves(oracle, position, metric));
  if (probed.evaluation.known.outcome() == Outcome::kDraw) return probed;
  for (Position next = position; !ValueWithoutTables(next, oracle.rules());
       next = next.After(probed.line.back().move)) {
    MINER_ASSIGN_OR_RETURN(const bool has_depths, HasDepths(oracle, next));
    probed.line_is_cut = !has_depths;
    if (probed.line_is_cut) break;
    MINER_ASSIGN_OR_RETURN(const auto moves, EvaluateMoves(oracle, next, metric, 0));
    probed.line.push_back(moves.front());
  }
  return probed;
}

absl::StatusOr<ProbedPosition> ProveInFull(Oracle& oracle, const Position& position) {
  MINER_ASSIGN_OR_RETURN(const Settlement end, SettleInFull(oracle, position));
  MINER_ASSIGN_OR_RETURN(ProbedPosition proved, LookAtMoves(oracle, position));
  proved.is_over_budget = end == Settlement::kOverBudget;
  return proved;
}

absl::StatusOr<ProbedPosition> LookAtMoves(Oracle& oracle, const Position& position) {
  ProbedPosition proved{.position = position,
                        .rules = oracle.rules(),
                        .source = Source::kProofs,
                        .line_is_cut = true,
                        .spent = oracle.spent()};
  Knowledge by_moves = Knowledge::Of(Outcome::kLoss);
  for (const Move& move : LegalMoves(position, oracle.rules())) {
    MINER_ASSIGN_OR_RETURN(const Knowledge known, LookAtMove(oracle, position, move));
    proved.moves.push_back({move, {known}});
    by_moves = by_moves.BetterOf(known);
  }
  PutBestFirst(proved.moves);
  MINER_ASSIGN_OR_RETURN(const Knowledge own, oracle.Look(position, Metric::kDtz));
  proved.evaluation.known = own.outcome() ? own : own.NarrowedBy(by_moves);
  return proved;
}

}  // namespace miner
