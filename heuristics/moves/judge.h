// The one judge of how a White move stands: only, unique, with a minor dual, with a dual, or open.
//
// Callers differ in budget and tolerance, never in definition. A small budget may leave a move
// open, but says nothing that a large one would contradict.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "heuristics/moves/junctions.h"
#include "heuristics/moves/tolerance.h"

namespace miner {

struct Ruling {
  Move move;
  std::vector<Rival> rivals = {};       // Best first.
  std::optional<bool> is_sound = true;  // Under the tolerance. Nothing if that is open.
  std::vector<Move> joined = {};        // Play after the move that shows its duals to be minor.

  [[nodiscard]] Standing standing(bool is_key = true) const {
    return StandingAmong(rivals, is_key);
  }
};

// Thread-safe, and remembers nothing. `earlier` holds the positions of the line before `position`.
class Judge {
 public:
  // With `with_strategies`, Weigh gives Black's strategy against each rival that must return.
  Judge(Oracle& oracle, Goal goal, Tolerance tolerance, WorkBudget budget,
        bool with_strategies = false)
      : oracle_(oracle),
        goal_(goal),
        tolerance_(tolerance),
        budget_(budget),
        with_strategies_(with_strategies) {}

  [[nodiscard]] Oracle& oracle() const { return oracle_; }
  [[nodiscard]] Goal goal() const { return goal_; }
  [[nodiscard]] const Tolerance& tolerance() const { return tolerance_; }

  // Weighs every rival of a move that keeps the goal. Once a real dual is found, the others get a
  // small part of the budget. A key with no sequel gets whatever line suits it.
  [[nodiscard]] absl::StatusOr<Ruling> Weigh(const Position& position, const Move& move,
                                             std::span<const Position> earlier, Sequels sequels,
                                             bool is_key) const;

  // Goes only as far as it must to say whether a finder may take the move. That is never one with a
  // real dual, whatever is tolerated; and a dual that it faults may yet be a minor one.
  [[nodiscard]] absl::StatusOr<Ruling> Test(const Position& position, const Move& move,
                                            std::span<const Position> earlier = {},
                                            Sequels sequels = {}, bool is_key = true) const;
  // The same for the quickest win, or the first draw, with whatever line suits it. White must
  // achieve the goal, and have a move.
  [[nodiscard]] absl::StatusOr<Ruling> TestBest(const Position& position, bool is_key = true) const;

  // That move, and each of its rivals that is shown to cook it.
  [[nodiscard]] absl::StatusOr<std::vector<Move>> Cooks(const Position& position) const;

  // The first move that is sound as a key; failing that, one that is open; failing that the best.
  [[nodiscard]] absl::StatusOr<Ruling> ChooseKey(const Position& position,
                                                 std::span<const Position> earlier = {}) const;

 private:
  class Candidates;

  Oracle& oracle_;
  Goal goal_;
  Tolerance tolerance_;
  WorkBudget budget_;
  bool with_strategies_;
};

}  // namespace miner
