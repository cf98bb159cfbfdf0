// The solution of the highest score: White's unique moves, across phases and through minor duals,
// against the defences that show most: hard moves, a point, a finale. Made for ranking thousands of
// positions, it may end a line sooner than FindSolution, which searches one study thoroughly.
#pragma once

#include <span>
#include <vector>

#include "heuristics/lines/solution_steps.h"

namespace miner {

inline constexpr WorkBudget kConfirmingBudget{.positions = 20'000};

// Use one finder for a whole pool. Thread-safe, and no result depends on the order of the calls.
class BestSolutionFinder {
 public:
  BestSolutionFinder(Prober& prober, Goal goal, Tolerance tolerance = {})
      : prober_(prober), goal_(goal), tolerance_(tolerance), steps_(prober, goal, tolerance) {}

  [[nodiscard]] Prober& prober() const { return prober_; }
  [[nodiscard]] Goal goal() const { return goal_; }

  // White must be to move and achieve the goal. The key is the judge's, under the tolerance.
  absl::StatusOr<MainLine> Find(const Position& position);
  // The same, but it leaves undecided a key that would take a long search for minor duals.
  absl::StatusOr<MainLine> FindIfPlain(const Position& position);

  // The same, from a first move that achieves the goal but need not be unique.
  absl::StatusOr<MainLine> BeginningWith(const Position& position, const Move& move);

  // The given legal line with the kinds of its moves; or no moves, if one of them changes the
  // result or one of White's is not shown to be sound.
  [[nodiscard]] absl::StatusOr<MainLine> Confirm(const Position& position,
                                                 std::span<const Move> moves,
                                                 WorkBudget budget = kConfirmingBudget) const;

  // Confirms a line that ends with either side's move, and goes on from it as Find would.
  absl::StatusOr<MainLine> Prolonging(const Position& position, std::span<const Move> moves,
                                      WorkBudget budget);

 private:
  absl::StatusOr<MainLine> FindUpright(const Position& position, bool only_if_plain);
  absl::StatusOr<MainLine> LinesFrom(const Position& position, SolutionSteps::Step key);

  Prober& prober_;
  Goal goal_;
  Tolerance tolerance_;
  SolutionSteps steps_;
};

}  // namespace miner
