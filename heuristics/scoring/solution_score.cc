#include "heuristics/scoring/solution_score.h"

#include <cmath>

#include "heuristics/scoring/tries.h"
#include "platform/status.h"
#include "solver/values/refusal.h"

namespace miner {
namespace {

constexpr double kMinorDualShare = 0.7;

}  // namespace

std::vector<Move> MovesOf(std::span<const LineMove> line) {
  std::vector<Move> moves;
  moves.reserve(line.size());
  for (const LineMove& step : line) moves.push_back(step.move);
  return moves;
}

MainLine MainLineOf(std::vector<LineMove> moves) {
  MainLine line{.key = Standing::kCook, .moves = std::move(moves)};
  if (line.moves.empty()) return line;
  line.key = line.moves.front().standing;
  for (const LineMove& step : line.moves) {
    if (step.standing == Standing::kOnlyMove) ++line.only_moves;
    if (step.IsUnique()) {
      ++line.unique_moves;
    }
    if (step.move.IsZeroing()) break;
  }
  return line;
}

double MeritAgainst(std::span<const Try> tries, Standing standing) {
  double temptations = 0;
  for (const Try& attempt : tries) temptations += attempt.plausibility;
  return (standing == Standing::kMinorDual ? kMinorDualShare : 1) * std::log2(1 + temptations);
}

absl::StatusOr<double> MoveMerit(Oracle& oracle, Goal goal, const Position& position,
                                 const LineMove& step) {
  if (step.IsUnique() && IsOutOfReach(oracle.Probe(position, Metric::kResult).status()))
    return MeritAgainst(UnprovedTries(position, step.move), step.standing);
  MINER_ASSIGN_OR_RETURN(const auto tries,
                         FindTries(oracle, goal, position, step.move, kManyRefutations));
  return MeritAgainst(tries, step.standing);
}

absl::StatusOr<double> Difficulty(Oracle& oracle, Goal goal, const Position& start,
                                  std::span<const LineMove> line) {
  double sum = 0;
  Position position = start;
  for (const LineMove& step : line) {
    if (step.standing != Standing::kDefence) {
      MINER_ASSIGN_OR_RETURN(const double merit, MoveMerit(oracle, goal, position, step));
      sum += merit;
    }
    position = position.After(step.move);
  }
  return sum;
}

}  // namespace miner
