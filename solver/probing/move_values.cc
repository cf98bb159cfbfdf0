#include "solver/probing/move_values.h"

#include <algorithm>

#include "chess/play/legal_moves.h"
#include "platform/status.h"
#include "solver/values/refusal.h"

namespace miner {

namespace {

absl::StatusOr<bool> ProveDepths(Oracle& oracle, const Position& position) {
  MINER_ASSIGN_OR_RETURN(const Value value, oracle.Probe(position, Metric::kDtz));
  if (value.outcome == Outcome::kDraw) return true;
  const Color winner = value.outcome == Outcome::kWin ? position.turn() : Opposite(position.turn());
  for (const Move& move : LegalMoves(position, oracle.rules())) {
    MINER_ASSIGN_OR_RETURN(const bool keeps,
                           oracle.Gets(position.After(move), winner, Outcome::kWin));
    if (keeps) MINER_RETURN_IF_ERROR(ProbeMove(oracle, position, move, Metric::kDtz).status());
  }
  return true;
}

}  // namespace

bool EndsTheCount(const Move& move, Metric metric) {
  if (metric == Metric::kDtc) return move.IsCapture() || move.promotion;
  return metric == Metric::kDtz && move.IsZeroing();
}

Value ValueOfMove(const Move& move, Value after, Metric metric, Rules rules) {
  Value value{.outcome = Reversed(after.outcome)};
  if (value.outcome == Outcome::kDraw || metric == Metric::kResult) return value;
  value.depth = EndsTheCount(move, metric) ? Plies(1) : after.depth.Next();
  return WithClock(value, 0, rules);
}

Value WithClock(Value value, int halfmove_clock, Rules rules) {
  const bool is_over = value.depth == Plies(0);
  if (rules == Rules::kFiftyMove && !is_over &&
      Plies(value.depth.count() + halfmove_clock) > kFiftyMoves) {
    value.outcome = std::clamp(value.outcome, Outcome::kLesserLoss, Outcome::kLesserWin);
  }
  return value;
}

std::optional<Value> ValueWithoutTables(const Position& position, Rules rules) {
  const MoveList moves = LegalMoves(position, rules);
  if (moves.empty()) return ValueWithoutMoves(position, rules);
  if (moves.front().IsPass() && IsStalemate(position.After(moves.front()))) return Value();
  return std::nullopt;
}

Value ValueWithoutMoves(const Position& position, Rules rules) {
  if (position.InCheck() || rules == Rules::kStalemateWins) return {.outcome = Outcome::kLoss};
  return {.outcome = rules == Rules::kStalemateHalf ? Outcome::kLesserLoss : Outcome::kDraw};
}

absl::StatusOr<Value> ProbeMove(Oracle& oracle, const Position& position, const Move& move,
                                Metric metric) {
  const Rules rules = oracle.rules();
  // Under the fifty-move rule one more ply can change the outcome, so the depth is needed.
  const bool counts_plies = rules == Rules::kFiftyMove && metric == Metric::kResult;
  const Metric used = counts_plies ? Metric::kDtz : metric;
  const Metric asked = EndsTheCount(move, used) ? Metric::kResult : used;
  MINER_ASSIGN_OR_RETURN(const Value after, oracle.Probe(position.After(move), asked));
  const Value value = ValueOfMove(move, after, used, rules);
  return counts_plies ? Value{.outcome = value.outcome} : value;
}

absl::StatusOr<Value> ValueByMoves(Oracle& oracle, const Position& position, Metric metric) {
  std::optional<Value> best;
  for (const Move& move : LegalMoves(position, oracle.rules())) {
    MINER_ASSIGN_OR_RETURN(const Value value, ProbeMove(oracle, position, move, metric));
    if (!best || value.IsBetterThan(*best)) best = value;
  }
  return best ? *best : ValueWithoutMoves(position, oracle.rules());
}

absl::StatusOr<std::vector<RankedMove>> RankMoves(Oracle& oracle, const Position& position,
                                                  Metric metric) {
  const MoveList moves = LegalMoves(position, oracle.rules());
  std::vector<RankedMove> ranked;
  ranked.reserve(moves.size());
  for (const Move& move : moves) {
    MINER_ASSIGN_OR_RETURN(const Value value, ProbeMove(oracle, position, move, metric));
    ranked.push_back({move, value});
  }
  std::stable_sort(ranked.begin(), ranked.end(), [](const RankedMove& a, const RankedMove& b) {
    return a.value.IsBetterThan(b.value);
  });
  return ranked;
}

absl::StatusOr<bool> HasDepths(Oracle& oracle, const Position& position) {
  const Source source = oracle.SourceOf(position);
  if (source == Source::kTables) return true;
  if (source == Source::kProofs) return OrIfOutOfReach(ProveDepths(oracle, position));
  MINER_ASSIGN_OR_RETURN(const Knowledge known, oracle.Look(position, Metric::kDtz));
  return known.HasDepth();
}

}  // namespace miner
