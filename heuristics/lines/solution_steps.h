// White's one good move in a position, found with no regard to the line that led there, so that it
// can be remembered and shared by thousands of solutions.
#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "heuristics/lines/main_line.h"
#include "heuristics/moves/goal.h"

namespace miner {

inline constexpr double kUnderPromotionPoint = 2;
inline constexpr double kSacrificePoint = 0.6;

struct SolutionStep {
  LineMove move;
  double merit = 0;
  std::vector<Move> replies = {};  // Those of Black's after which the solution may go on.
  double point = 0;  // What an under-promotion, a sacrifice or a zugzwang adds to the merit.
};

// Thread-safe. No answer depends on the order of the calls.
class SolutionSteps {
 public:
  using Step = std::shared_ptr<const SolutionStep>;

  SolutionSteps(Prober& prober, Goal goal, Tolerance tolerance = {})
      : prober_(prober), goal_(goal), tolerance_(tolerance) {}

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

  // What has been worked out, forgotten when it grows large.
  template <typename T>
  class Memory {
   public:
    template <typename Work>
    absl::StatusOr<T> Recall(const Position& position, Work work);

   private:
    std::mutex mutex_;
    absl::flat_hash_map<Position, T> known_;
  };

  absl::StatusOr<std::optional<Choice>> ChoiceAt(const Position& position);
  absl::StatusOr<std::optional<Choice>> QuickestWin(const Position& position);
  absl::StatusOr<Step> MateWithRivals(const Position& position);
  absl::StatusOr<Step> ThroughDuals(const Position& position, const Choice& choice);
  // The positions that each reply forces within the next two plies.
  absl::StatusOr<std::vector<std::pair<Position, Move>>> ForcedAfter(const Position& position);

  Prober& prober_;
  Goal goal_;
  Tolerance tolerance_;
  Memory<std::optional<Choice>> choices_;
  Memory<Step> steps_;
};

}  // namespace miner
