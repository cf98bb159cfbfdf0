// Gives each rival of one White move its kind, by the test for duals with ever more positions
// forbidden.
#pragma once

#include <optional>
#include <vector>

#include "heuristics/moves/dual_test.h"

namespace miner {

class RivalWeigher {
 public:
  // What the arguments refer to must outlive it. Without sequels it takes the possible ones.
  RivalWeigher(Oracle& oracle, const StudyMove& main, std::optional<Sequels> sequels,
               bool with_strategies)
      : oracle_(oracle), main_(main), sequels_(sequels), with_strategies_(with_strategies) {}

  // A time-waster, a lesser promotion, undecided, or else a dual, whether minor or not.
  absl::StatusOr<Rival> WeighAgainstLineSoFar(const Move& move, Meter& meter);

  // For such a dual: the minor one that it would be, and whether it is that, a real one or
  // undecided.
  absl::StatusOr<Rival::Kind> ShapeOfMinorDual(const Move& move);
  absl::StatusOr<Rival> WeighAgainstSequels(Rival dual, Meter& meter);

  // The longest play after the main move that a minor dual has been shown to join.
  [[nodiscard]] const std::vector<Move>& joined() const { return joined_; }

 private:
  absl::StatusOr<Sequels> sequels();
  absl::StatusOr<Rival> Tolerable(const Move& move, Rival::Kind kind, const DualTest& test) const;
  absl::Status ForbidSkipping(Meter& meter);
  absl::StatusOr<bool> MayBeUnique(std::span<const Move> way, Meter& meter);

  Oracle& oracle_;
  StudyMove main_;
  std::optional<Sequels> sequels_;
  bool with_strategies_;
  std::vector<std::vector<Move>> possible_sequels_;
  std::vector<std::span<const Move>> views_of_possible_;
  std::optional<DualTest> so_far_;
  // Most duals get round even the junctions that a unique move guards, so which moves are unique is
  // found out only when one does not.
  std::optional<DualTest> ahead_;
  std::optional<DualTest> without_skipping_;  // Unset if it would be the same.
  bool knows_unique_moves_ = false;
  bool doubts_unique_moves_ = false;
  std::vector<Move> joined_;
};

}  // namespace miner
