// An engine's quick look at a move of a sketch. It passes only what it plainly sees, so that a
// longer look seldom overturns it.
#pragma once

#include "heuristics/opinions/inquiry.h"
#include "miner/composing/step_judge.h"

namespace miner {

class EngineScreen {
 public:
  // `tables` refuses what it does not hold.
  EngineScreen(Inquiry& inquiry, Oracle& tables, Goal goal)
      : inquiry_(inquiry), tables_(tables), goal_(goal) {}

  // Whether every other move seems to fail its mover: White's to miss the goal, Black's to allow
  // it.
  [[nodiscard]] absl::StatusOr<StepVerdict> OneMove(const Position& position,
                                                    const Move& move) const;
  // The same for each move, and for all of Black's at the end.
  [[nodiscard]] absl::StatusOr<StepVerdict> WholeLine(const Position& start,
                                                      std::span<const Move> line) const;

 private:
  // Up to `enough` of the moves but `played` that may work.
  [[nodiscard]] absl::StatusOr<std::vector<Move>> Faults(const Position& position,
                                                         std::span<const Move> played,
                                                         std::size_t enough) const;
  // Whether `mover` gets his way, if the tables say.
  [[nodiscard]] absl::StatusOr<std::optional<bool>> Works(const Position& position,
                                                          Color mover) const;

  Inquiry& inquiry_;
  Oracle& tables_;
  Goal goal_;
};

}  // namespace miner
