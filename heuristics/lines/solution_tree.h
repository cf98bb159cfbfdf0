// The lines from one position, the most promising grown first, and the choice of the main ones.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "heuristics/lines/defence_policy.h"

namespace miner {

// A line ends where it repeats, or where it joins one of more merit.
class SolutionTree {
 public:
  // `judge` has the last word on the minor duals of the main lines. `earlier` holds the positions
  // before `start`. There is a key if White is to move, and otherwise none.
  SolutionTree(DefencePolicy& policy, const Judge& judge, const Position& start,
               std::span<const Position> earlier, SolutionSteps::Step key);

  // The line that is likeliest to be a composer's, then up to three that show something else. No
  // moves if the key fails.
  absl::StatusOr<MainLine> MainLines();
  // All its lines, with as much of `given` among them as the policy allows.
  absl::StatusOr<std::vector<WeighedLine>> LinesBeside(std::span<const Move> given);

 private:
  // Black's reply, and White's answer to it.
  struct Node {
    Position position;         // Between the two.
    SolutionSteps::Step step;  // Null where the reply ends the line.
    std::size_t parent = 0;
    Move reply = {};
    std::size_t depth = 0;
    Weighed own = {};
    double merit = 0;                                      // Of the line up to and with this step.
    std::optional<DefencePolicy::End> end = std::nullopt;  // If a line may stop here.
    bool is_expanded = false;
    bool is_shown = false;  // It is on a main line.
    double chance = 0;      // That a composer's line stops here.

    [[nodiscard]] Position End() const { return step ? position.After(step->move.move) : position; }
    [[nodiscard]] double Worth() const { return merit + end.value().weighed.merit; }
  };

  absl::Status Grow();
  absl::Status GrowBy(std::size_t steps, double price_of_move);
  absl::Status Expand(std::size_t index);
  absl::Status Add(Node node);
  // The nodes at which a line may stop, by how well it then agrees with a composer's, on average.
  [[nodiscard]] std::vector<std::pair<double, std::size_t>> RankedEnds() const;
  void WorkOutChances();
  void DropEndsFrom(std::size_t fault);
  [[nodiscard]] std::vector<std::size_t> PathTo(std::size_t index) const;
  [[nodiscard]] std::vector<LineMove> LineTo(std::size_t index) const;
  [[nodiscard]] bool Differs(std::size_t index, std::size_t other) const;

  DefencePolicy& policy_;
  const Judge& judge_;
  std::span<const Position> earlier_;
  absl::flat_hash_map<Position, double> best_merits_;  // With which play has gone on from there.
  std::vector<Node> nodes_;                            // A parent comes before its children.
};

}  // namespace miner
