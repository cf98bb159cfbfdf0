// The one question by which a rival of the solution's move is judged: does it still reach the goal
// when some positions are forbidden to White? They count as draws in a win, and as losses in a
// draw. That White can come back into the line proves nothing: Black must be able to make him.
#pragma once

#include <limits>
#include <optional>
#include <vector>

#include "heuristics/moves/detours.h"
#include "heuristics/moves/forced_returns.h"

namespace miner {

// The rivals of one move share a test, and what it has worked out.
class DualTest {
 public:
  // White achieves the goal at the start.
  DualTest(Oracle& oracle, Goal goal, const Position& start, std::vector<Junction> junctions);
  DualTest(const DualTest&) = delete;
  DualTest& operator=(const DualTest&) = delete;

  [[nodiscard]] const ForbiddenPositions& forbidden() const { return forbidden_; }

  // Whether a move that keeps the goal fails without the forbidden positions. Nothing if that takes
  // more than is left on the meter, or a value that is out of reach.
  absl::StatusOr<std::optional<bool>> MustReturn(const Move& rival, Meter& meter) {
    return MustReturnAfter({&rival, 1}, meter);
  }
  // The same for any play from the start, or none.
  absl::StatusOr<std::optional<bool>> MustReturnAfter(std::span<const Move> line, Meter& meter);

  // For a rival that has an answer: the play from it back to the line, or on round the line.
  [[nodiscard]] std::vector<Move> Play(const Move& rival) const { return PlayOn({rival}); }
  [[nodiscard]] std::vector<Move> PlayOn(std::vector<Move> line) const;

  // For a rival that must return.
  [[nodiscard]] absl::StatusOr<Strategy> StrategyAgainst(const Move& rival) const;

 private:
  [[nodiscard]] std::optional<Move> ChoiceAt(const RouteState& state) const;
  void StartAfresh();

  Oracle& oracle_;
  Goal goal_;
  ForbiddenPositions forbidden_;
  std::optional<Detours> detours_;  // Just one of the two is set, by the goal.
  std::optional<ForcedReturns> returns_;
};

// The judge's first step alone: tells time-wasters from duals, minor or not, among `moves`, which
// are those of MovesKeeping. The list ends early once it holds `enough` that are no time-wasters.
absl::StatusOr<std::vector<Rival>> FindRivals(
    Oracle& oracle, const StudyMove& main, std::span<const RankedMove> moves, Meter& meter,
    std::size_t enough = std::numeric_limits<std::size_t>::max());

}  // namespace miner
