// The other White moves that reach a study's goal, how much each matters, and how the move stands
// among them. judge.h decides these.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "heuristics/moves/goal.h"

namespace miner {

// The positions that each test of one move may examine. It counts work, so that results repeat.
struct WorkBudget {
  std::uint64_t positions = 200'000;
};

struct Rival {
  // From the least serious to the most. In a draw study, a time-waster is a move that only repeats.
  enum class Kind : std::uint8_t { kTimeWaster, kPromotion, kMoveOrder, kRoute, kUndecided, kDual };

  Move move;
  Kind kind = Kind::kUndecided;
  // The move, then play back to the line or, after a dual, on to the goal.
  std::vector<Move> proof = {};
  // Of a dual whose proof meets a more natural defence: the play against the longest one.
  std::vector<Move> longest_proof = {};
  bool is_proved = true;  // Otherwise bounds leave open whether it keeps the goal at all.

  [[nodiscard]] bool IsMinorDual() const {
    return kind > Kind::kTimeWaster && kind < Kind::kUndecided;
  }
};

[[nodiscard]] constexpr const char* RivalKindName(Rival::Kind kind) {
  constexpr std::array kNames = {"time-waster", "promotion", "move-order",
                                 "route",       "undecided", "dual"};
  return kNames[static_cast<std::size_t>(kind)];
}

enum class Standing : std::uint8_t {
  kUnchecked,  // Its position is out of reach.
  kDefence,    // A move of Black's.
  kOnlyMove,
  kUnique,  // But for time-wasters.
  kMinorDual,
  kUndecided,
  kDual,
  kCook,
  kWrong,   // It changes the result.
  kFutile,  // White has no move that achieves the goal.
};

[[nodiscard]] constexpr const char* StandingName(Standing standing) {
  constexpr std::array kNames = {"unchecked", "defence", "only-move", "unique", "minor-dual",
                                 "undecided", "dual",    "cook",      "wrong",  "futile"};
  return kNames[static_cast<std::size_t>(standing)];
}

[[nodiscard]] constexpr bool IsUnique(Standing standing) {
  return standing == Standing::kOnlyMove || standing == Standing::kUnique;
}

// That which the most serious rival gives.
[[nodiscard]] Standing StandingAmong(std::span<const Rival> rivals, bool is_key);

// A White move of a study that keeps the goal, with the positions of the line before it.
struct StudyMove {
  Goal goal;
  const Position& position;
  Move move;
  std::span<const Position> earlier = {};
};

// The positions of the line, up to the one after the move.
[[nodiscard]] std::vector<Position> PositionsThrough(const StudyMove& main);

// The judge's first step alone: tells time-wasters from duals, minor or not, best move first. The
// list ends early once it holds `enough` rivals that are no time-wasters.
absl::StatusOr<std::vector<Rival>> FindRivals(
    Prober& prober, const StudyMove& main, WorkBudget budget = {},
    std::size_t enough = std::numeric_limits<std::size_t>::max());

}  // namespace miner
