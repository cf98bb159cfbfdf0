// The lines from one position, the most promising grown first, and the choice of the main ones.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "heuristics/lines/defence_policy.h"

namespace miner {

// A position is entered only once, so a line ends where it repeats or joins another.
class SolutionTree {
 public:
  // `judge` has the last word on the minor duals of the main lines. `earlier` holds the positions
  // before `start`. There is a key if White is to move, and otherwise none.
  SolutionTree(DefencePolicy& policy, const Judge& judge, const Position& start,
               std::span<const Position> earlier, SolutionSteps::Step key);

  // The line that shows most, then up to three that show something else. None if the key fails.
  absl::StatusOr<std::vector<std::vector<LineMove>>> MainLines();

 private:
  // Black's reply, and White's answer to it.
  struct Node {
    Position position;         // Between the two.
    SolutionSteps::Step step;  // Null where the reply ends the line.
    std::size_t parent = 0;
    Move reply = {};
    double share = 1;
    double merit = 0;                            // Of the line up to and with this step.
    std::optional<double> worth = std::nullopt;  // The merit, and that of ending here.

    [[nodiscard]] Position End() const { return step ? position.After(step->move.move) : position; }
  };

  void Add(Node node);
  absl::Status Grow(std::size_t steps, double weight_of_merit);
  absl::Status Expand(std::size_t index, std::span<const Move> replies);
  absl::Status Appraise(std::size_t index);
  [[nodiscard]] std::vector<std::size_t> PathTo(std::size_t index) const;
  [[nodiscard]] std::vector<LineMove> LineTo(std::size_t index) const;
  [[nodiscard]] bool ShowsSomethingElse(std::size_t index,
                                        std::span<const std::size_t> chosen) const;

  DefencePolicy& policy_;
  const Judge& judge_;
  std::span<const Position> earlier_;
  absl::flat_hash_set<Position> seen_;
  std::vector<Node> nodes_;        // A parent comes before its children.
  std::vector<std::size_t> tips_;  // The steps that have not been followed up, in order.
};

}  // namespace miner
