// The moves that fail, and how much each would tempt a solver.
#pragma once

#include <cstdint>
#include <vector>

#include "absl/status/statusor.h"
#include "heuristics/moves/goal.h"

namespace miner {

// The same kind of man goes to the same square.
[[nodiscard]] constexpr bool IsAlike(const Move& a, const Move& b) {
  return a.role == b.role && a.to == b.to && a.promotion == b.promotion;
}

struct Try {
  Move move;
  // The replies that deny the goal, a zeroing one first. None if the try ends the game.
  std::vector<Move> refutations;
  // From 0 to 1: high if the move looks better than the solution and few replies refute it.
  double plausibility = 0;
};

// The plausibility from which a try is worth showing.
inline constexpr double kPlausible = 0.25;

// A try with this many refutations is no harder to see through than one with more.
inline constexpr std::size_t kManyRefutations = 4;

// Black's moves that deny the goal, a zeroing one first. It stops at `enough` of them.
absl::StatusOr<std::vector<Move>> RepliesThatRefute(Oracle& oracle, const Position& position,
                                                    Goal goal, std::size_t enough = SIZE_MAX);

// Every White move that falls short of `goal`, which `solution` reaches; the most plausible first.
// Moves that nobody would consider are left out. Needs results only, no depths.
absl::StatusOr<std::vector<Try>> FindTries(Oracle& oracle, Goal goal, const Position& position,
                                           const Move& solution,
                                           std::size_t enough_refutations = SIZE_MAX);

// The same for a unique solution that the oracle knows nothing of. They have no refutations.
[[nodiscard]] std::vector<Try> UnprovedTries(const Position& position, const Move& solution);

// The try and the moves that follow it to a stalemate: at once, or by a refutation that offers a
// man. Empty if it fails in another way.
[[nodiscard]] std::vector<Move> StalemateTrap(const Position& position, const Try& attempt);

}  // namespace miner
