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

  // A bit for each sketch whose newest move deserves a closer look. The engine forgets only once,
  // which would otherwise take longer than the glances; so each depends on those before it.
  [[nodiscard]] absl::StatusOr<std::int64_t> Glance(std::span<const Sketch* const> sketches) const;
  // Whether every other move seems to fail its mover there: White's to miss the goal,
  // Black's to allow it.
  [[nodiscard]] absl::StatusOr<StepVerdict> FirstMoves(const Sketch& sketch,
                                                       std::size_t plies) const;
  // The same for each move, and for all of Black's at the end.
  [[nodiscard]] absl::StatusOr<StepVerdict> WholeLine(const Sketch& sketch) const;

 private:
  // A move fails if it leaves the side that plays for a win at most the one lead, or lets him have
  // at least the other.
  struct Look {
    std::uint64_t nodes;
    int most_lead_of_draw;
    int least_lead_of_win;
  };
  static constexpr std::array kGlance = {Look{200, 130, 45}};
  static constexpr std::array kLooks = {Look{1'500, 90, 70}, Look{8'000, 45, 105}};

  // Up to `enough` of the moves but `played` that may work.
  [[nodiscard]] absl::StatusOr<std::vector<Move>> Faults(const Position& position,
                                                         std::span<const Move> played,
                                                         std::span<const Look> looks,
                                                         std::size_t enough) const;
  // Whether `mover` gets his way, if the tables say.
  [[nodiscard]] absl::StatusOr<std::optional<bool>> Works(const Position& position,
                                                          Color mover) const;

  Inquiry& inquiry_;
  Oracle& tables_;
  Goal goal_;
};

}  // namespace miner
