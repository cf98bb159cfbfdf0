// Finds a study's solution: White's unique moves, across phases and through minor duals, against
// the defences that a policy chooses.
#pragma once

#include <span>
#include <vector>

#include "heuristics/lines/defence_policy.h"

namespace miner {

inline constexpr WorkBudget kConfirmingBudget{.positions = 20'000};

// Use one finder for a whole pool. Unless its policy says otherwise it is thread-safe, and no
// result depends on the order of the calls.
class SolutionFinder {
 public:
  SolutionFinder(Oracle& oracle, Goal goal, Tolerance tolerance = {},
                 Defence defence = Defence::kRichest, WorkBudget budget = {});

  [[nodiscard]] Oracle& oracle() const { return oracle_; }
  [[nodiscard]] Goal goal() const { return goal_; }

  // The side to move must achieve the goal. The key is the judge's, under the tolerance.
  absl::StatusOr<MainLine> Find(const Position& position);
  // The same, but it leaves undecided a key that would take a long search for minor duals.
  absl::StatusOr<MainLine> FindIfPlain(const Position& position);

  // The best line from the middle of a study, with either side to move. White must achieve the
  // goal. It is empty if no move of his is soon seen to be sound. `earlier` holds the positions so
  // far.
  absl::StatusOr<std::vector<LineMove>> Continue(const Position& position,
                                                 std::span<const Position> earlier = {});
  // The same, but with the judge's key wherever White has a move. A key that is not sound ends it.
  absl::StatusOr<std::vector<LineMove>> ContinueWithKey(const Position& position,
                                                        std::span<const Position> earlier);

  // As Find, from a first move of White's that achieves the goal but need not be unique.
  absl::StatusOr<MainLine> BeginningWith(const Position& position, const Move& move);

  // The given legal line with the kinds of its moves; or no moves, if one of them changes the
  // result or one of White's is not shown to be sound.
  [[nodiscard]] absl::StatusOr<MainLine> Confirm(const Position& position,
                                                 std::span<const Move> moves,
                                                 WorkBudget budget = kConfirmingBudget) const;

  // Confirms a line that ends with either side's move, and goes on from it as Find would.
  absl::StatusOr<MainLine> Prolonging(const Position& position, std::span<const Move> moves,
                                      WorkBudget budget);

  // For fitting: the lines among which Find would choose, and as much of `line` as it could.
  absl::StatusOr<std::vector<WeighedLine>> LinesBeside(const Position& position,
                                                       std::span<const Move> line);

 private:
  absl::StatusOr<MainLine> FindUpright(const Position& position, bool only_if_plain);
  absl::StatusOr<MainLine> LinesFrom(const Position& position, SolutionSteps::Step key,
                                     std::span<const Position> earlier = {});
  absl::StatusOr<MainLine> LinesWithKey(const Position& position, const Ruling& key,
                                        std::span<const Position> earlier);

  Oracle& oracle_;
  Goal goal_;
  Tolerance tolerance_;
  WorkBudget budget_;
  WorkBudget budget_of_line_;  // For each minor dual after the key.
  std::unique_ptr<DefencePolicy> policy_;
};

}  // namespace miner
