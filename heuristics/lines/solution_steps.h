// White's one good move in a position, found with no regard to the line that led there, so that it
// can be remembered and shared by thousands of solutions.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "heuristics/lines/main_line.h"
#include "heuristics/lines/position_memory.h"
#include "heuristics/moves/goal.h"

namespace miner {

inline constexpr double kUnderPromotionPoint = 2;
inline constexpr double kSacrificePoint = 0.6;

struct SolutionStep {
  LineMove move;
  double merit = 0;
  std::vector<Move> replies = {};  // Those of Black's after which the solution may go on.
  double point = 0;  // What an under-promotion, a sacrifice or a zugzwang adds to the merit.
  bool is_undecided = false;  // A test of the play after it ran out of budget.
};

// Thread-safe. No answer depends on the order of the calls.
class SolutionSteps {
 public:
  using Step = std::shared_ptr<const SolutionStep>;

  // For one study, a longer line is a better one, and no proof is spent on the merit of a move.
  SolutionSteps(Oracle& oracle, Goal goal, Tolerance tolerance = {}, bool is_for_one_study = false)
      : oracle_(oracle), goal_(goal), tolerance_(tolerance), is_for_one_study_(is_for_one_study) {}

  // Null unless the judge finds a move unique with little work, which says nothing of the others. A
  // move with one dual is let through, for the judge to test with its line, where that looks minor:
  // another promotion, or a move whose play meets the main move's within two moves. So is the only
  // mate in one.
  absl::StatusOr<Step> At(const Position& position);

  // The step that plays `move`, which the caller has found unique.
  absl::StatusOr<Step> Playing(const Position& position, const LineMove& move);

 private:
  // The move that may be unique, and at most one other that works and is no time-waster.
  struct Choice {
    LineMove move;
    std::optional<Move> dual = std::nullopt;
  };

  absl::StatusOr<std::optional<Choice>> ChoiceAt(const Position& position);
  absl::StatusOr<std::optional<Choice>> QuickestWin(const Position& position);
  absl::StatusOr<Step> MateWithRivals(const Position& position);
  absl::StatusOr<Step> ThroughDuals(const Position& position, const Choice& choice);
  // The positions that each reply forces within the next two plies.
  absl::StatusOr<std::vector<std::pair<Position, Move>>> ForcedAfter(const Position& position);

  Oracle& oracle_;
  Goal goal_;
  Tolerance tolerance_;
  bool is_for_one_study_;
  PositionMemory<std::optional<Choice>> choices_;
  PositionMemory<Step> steps_;
};

}  // namespace miner
