// Weighs the positions that begin a run of only moves by how likely each is to be a composer's, at
// a small part of the cost of solving it.
#pragma once

#include "heuristics/taste/run_traits.h"
#include "miner/mining/only_move_runs.h"

namespace miner {

// So short a run is seldom a study, and is taken only for want of longer ones.
inline constexpr std::size_t kShortestUsualRun = 2;

// Thread-safe. A start is of the family, with a run of the given length.
class Promise {
 public:
  Promise(Oracle& oracle, Goal goal, const OnlyMoveRuns& runs)
      : oracle_(oracle), goal_(goal), runs_(runs) {}

  // For TasteInRuns. It follows so many of Black's replies, each the likeliest to be a composer's.
  [[nodiscard]] absl::StatusOr<Traits> TraitsOf(const Position& start, std::size_t run,
                                                std::size_t replies = kRepliesFollowed) const;

  struct Start {
    const Position* position;  // In the runs' sample.
    std::size_t run;
    double promise = 0;
  };
  // The best first. All are weighed by their keys, and the better ones then by their play.
  [[nodiscard]] absl::StatusOr<std::vector<Start>> Best(std::size_t count,
                                                        Progress* progress) const;

 private:
  static constexpr std::size_t kRepliesFollowed = 3;

  absl::Status KeepBest(std::vector<Start>& starts, std::size_t count, std::size_t replies,
                        Progress* progress) const;
  [[nodiscard]] absl::StatusOr<SolutionSteps::Step> OnlyMoveIn(const Position& position) const;
  [[nodiscard]] absl::StatusOr<std::vector<DefenceFacts>> DefencesIn(
      const Position& position) const;

  Oracle& oracle_;
  Goal goal_;
  const OnlyMoveRuns& runs_;
};

}  // namespace miner
