// What a study asks of White, and the moves that keep it within reach.
#pragma once

#include <cstdint>
#include <vector>

#include "solver/probing/move_values.h"

namespace miner {

enum class Goal : std::uint8_t { kWin, kDraw };

[[nodiscard]] constexpr const char* GoalName(Goal goal) {
  return goal == Goal::kWin ? "win" : "draw";
}

// A position's outcome as White sees it.
[[nodiscard]] inline Outcome ForWhite(const Position& position, Outcome outcome) {
  return position.turn() == Color::kWhite ? outcome : Reversed(outcome);
}

// Under the fifty-move rule a cursed win is no win, and a blessed loss is a draw.
[[nodiscard]] constexpr Outcome LeastFor(Goal goal, Rules rules) {
  if (goal == Goal::kWin) return Outcome::kWin;
  return rules == Rules::kFiftyMove ? Outcome::kLesserLoss : Outcome::kDraw;
}

[[nodiscard]] constexpr bool Achieves(Goal goal, Outcome for_white, Rules rules) {
  return for_white >= LeastFor(goal, rules);
}

// The side whose win decides whether White achieves the goal.
[[nodiscard]] constexpr Color WinnerAtStake(Goal goal) {
  return goal == Goal::kWin ? Color::kWhite : Color::kBlack;
}

// Whether White achieves the goal from here, with either side to move.
inline absl::StatusOr<bool> Achieves(Oracle& oracle, Goal goal, const Position& position) {
  return oracle.Gets(position, Color::kWhite, LeastFor(goal, oracle.rules()));
}

// The moves of either side after which White still achieves the goal, best first for the mover.
// Black's do not include those that lose a drawn game. A draw needs no depths, and is given none;
// nor is a win whose DTZ is out of reach.
absl::StatusOr<std::vector<RankedMove>> MovesKeeping(Oracle& oracle, Goal goal,
                                                     const Position& position);

// The same, where proofs may leave some moves open. MovesKeeping then gives the refusal.
struct SortedMoves {
  std::vector<RankedMove> keeping = {};
  std::vector<Move> open = {};
  absl::Status refusal = {};
};
absl::StatusOr<SortedMoves> SortMoves(Oracle& oracle, Goal goal, const Position& position);

// Black's legal moves where White achieves the goal, less those that lose a drawn game. Quicker
// than MovesKeeping, and in no order of merit.
absl::StatusOr<std::vector<Move>> Defences(Oracle& oracle, Goal goal, const Position& position);

}  // namespace miner
