#include "heuristics/solution_score.h"

#include <algorithm>
#include <cmath>

#include "chess/legal_moves.h"
#include "chess/status.h"
#include "heuristics/solution_finder.h"
#include "heuristics/tries.h"

namespace miner {
namespace {

// A thousand positions are solved in one run, so each gets less work than a study being judged.
constexpr WorkBudget kMiningBudget{.positions = 50'000};

constexpr double kMinorDualShare = 0.5;
// In the order of kAllThemes.
constexpr std::array<double, kAllThemes.size()> kThemeBonus = {1, 1, 2, 2, 0.5, 2};

absl::StatusOr<int> CountMovesThatWork(Prober& prober, Goal goal, const Position& position) {
  int count = 0;
  for (const Move& move : LegalMoves(position, prober.rules())) {
    MINER_ASSIGN_OR_RETURN(const bool works, Achieves(prober, goal, position.After(move)));
    count += works ? 1 : 0;
  }
  return count;
}

}  // namespace

MainLine MainLineOf(std::vector<LineMove> moves) {
  MainLine line{.key = Uniqueness::kNotUnique, .moves = std::move(moves)};
  if (line.moves.empty()) return line;
  const bool only_key = line.moves.front().kind == LineMove::Kind::kOnlyMove;
  line.key = only_key ? Uniqueness::kOnlyMove : Uniqueness::kUnique;
  for (const LineMove& step : line.moves) {
    if (step.kind == LineMove::Kind::kOnlyMove) ++line.only_moves;
    if (step.kind == LineMove::Kind::kOnlyMove || step.kind == LineMove::Kind::kUnique) {
      ++line.unique_moves;
    }
    if (step.move.IsZeroing()) break;
  }
  return line;
}

absl::StatusOr<MainLine> WholeSolution(Prober& prober, Goal goal, const Position& position) {
  MINER_ASSIGN_OR_RETURN(Solution solution,
                         FindSolution(prober, goal, position, {}, kMiningBudget));
  if (solution.moves.empty() && goal == Goal::kWin) {
    // Only the full test may call a key cooked.
    MINER_ASSIGN_OR_RETURN(const MoveJudgement key, JudgeKey(prober, position));
    if (!IsUnique(key.uniqueness)) return MainLine{.key = key.uniqueness, .moves = {}};
    MINER_ASSIGN_OR_RETURN(solution,
                           FindSolution(prober, goal, position.After(key.move), {}, kMiningBudget));
    solution.moves.insert(solution.moves.begin(), {key.move, true});
  }
  std::vector<LineMove> moves;
  Position current = position;
  for (const SolutionMove& step : solution.moves) {
    moves.push_back({step.move});
    if (current.turn() == Color::kWhite) {
      MINER_ASSIGN_OR_RETURN(const int working, CountMovesThatWork(prober, goal, current));
      moves.back().kind = step.unique ? LineMove::Kind::kUnique : LineMove::Kind::kMinorDual;
      if (working == 1) moves.back().kind = LineMove::Kind::kOnlyMove;
    }
    current = current.After(step.move);
  }
  return MainLineOf(std::move(moves));
}

absl::StatusOr<double> ScoreSolution(Prober& prober, Goal goal, const Position& start,
                                     std::span<const LineMove> line,
                                     std::span<const Theme> themes) {
  double score = 0;
  Position position = start;
  for (const LineMove& step : line) {
    if (step.kind != LineMove::Kind::kDefence) {
      MINER_ASSIGN_OR_RETURN(const auto tries, FindTries(prober, goal, position, step.move));
      double temptations = 0;
      for (const Try& attempt : tries) temptations += attempt.plausibility;
      const double share = step.kind == LineMove::Kind::kMinorDual ? kMinorDualShare : 1;
      score += share * std::log2(1 + temptations);
    }
    position = position.After(step.move);
  }
  for (const Theme theme : themes) score += kThemeBonus[static_cast<std::size_t>(theme)];
  return score;
}

}  // namespace miner
