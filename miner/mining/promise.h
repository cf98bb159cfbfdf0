// Weighs the positions that begin a run of only moves by how likely each is to be a composer's, at
// a small part of the cost of solving it.
#pragma once

#include <array>

#include "heuristics/lines/position_memory.h"
#include "heuristics/taste/run_traits.h"
#include "miner/mining/only_move_runs.h"

namespace miner {

// So short a run is seldom a study, and is taken only for want of longer ones.
inline constexpr std::size_t kShortestUsualRun = 2;

// Thread-safe.
class Promise {
 public:
  struct Start {
    const Position* position;  // In the runs' sample.
    std::size_t run;
    double promise = 0;
  };
  // Each costs more than the one before, and so is spent on fewer starts.
  enum class Look : std::uint8_t { kKey, kWaysIn, kPlay };
  static constexpr std::array kLooks = {Look::kKey, Look::kWaysIn, Look::kPlay};

  Promise(Oracle& oracle, Goal goal, const OnlyMoveRuns& runs)
      : oracle_(oracle), goal_(goal), runs_(runs) {}

  // For TasteInRuns: those that this look adds to the earlier ones.
  absl::StatusOr<Traits> TraitsOf(const Start& start, Look look);

  // The best first.
  absl::StatusOr<std::vector<Start>> Best(std::size_t count, Progress* progress);

 private:
  struct OnlyMove {
    Move move;
    std::vector<Move> replies;  // That demand another.
    Traits traits;
  };

  [[nodiscard]] absl::StatusOr<std::optional<SolutionStep>> StepIn(const Position& position) const;
  absl::StatusOr<std::shared_ptr<const OnlyMove>> OnlyMoveIn(const Position& position);
  [[nodiscard]] absl::StatusOr<WaysIn> WaysInto(const Position& position) const;
  absl::StatusOr<Traits> TraitsOfPlay(const Position& start);

  Oracle& oracle_;
  Goal goal_;
  const OnlyMoveRuns& runs_;
  PositionMemory<std::shared_ptr<const OnlyMove>> only_moves_;
};

}  // namespace miner
