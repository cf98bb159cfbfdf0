#include "heuristics/scoring/solution_score.h"

#include <cmath>

#include "heuristics/scoring/tries.h"
#include "platform/status.h"

namespace miner {
namespace {

constexpr double kMinorDualShare = 0.7;
constexpr double kShareAfterMove = 0.95;
constexpr double kShareAfterCapture = 0.6;
constexpr double kShareWithThreeMen = 0.5;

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

absl::StatusOr<double> MoveMerit(Oracle& oracle, Goal goal, const Position& position,
                                 const LineMove& step) {
  MINER_ASSIGN_OR_RETURN(const auto tries, FindTries(oracle, goal, position, step.move));
  double temptations = 0;
  for (const Try& attempt : tries) temptations += attempt.plausibility;
  const double share = step.standing == Standing::kMinorDual ? kMinorDualShare : 1;
  return share * std::log2(1 + temptations);
}

double SequelShare(const Position& position, const Move& move) {
  const double share = position.turn() == Color::kWhite ? kShareAfterMove : 1;
  if (!move.IsCapture()) return share;
  return share * kShareAfterCapture * (position.MenCount() == 4 ? kShareWithThreeMen : 1);
}

absl::StatusOr<double> Difficulty(Oracle& oracle, Goal goal, const Position& start,
                                  std::span<const LineMove> line) {
  double score = 0;
  double share = 1;
  Position position = start;
  for (const LineMove& step : line) {
    if (step.standing != Standing::kDefence) {
      MINER_ASSIGN_OR_RETURN(const double merit, MoveMerit(oracle, goal, position, step));
      score += share * merit;
    }
    share *= SequelShare(position, step.move);
    position = position.After(step.move);
  }
  return score;
}

}  // namespace miner
