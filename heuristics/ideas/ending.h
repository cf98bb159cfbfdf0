// How a line of play ends. White has the goal.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "heuristics/moves/goal.h"

namespace miner {

struct Ending {
  // Saved runs hold these by number.
  enum class Kind : std::uint8_t {
    kOpen,  // The result takes calculation, or knowledge.
    kMate,
    kStalemate,
    kDomination,
    kPositionalDraw,
    kPlain,  // A club player sees the result at a glance.
  };

  Kind kind = Kind::kOpen;
  std::optional<Move> escape = std::nullopt;  // In place of Black's last move, it avoids the mate.
  bool is_cooperative = false;                // And after it Black's loss is not plain.

  [[nodiscard]] bool IsClear() const { return kind != Kind::kOpen && !is_cooperative; }
};

[[nodiscard]] constexpr const char* EndingName(Ending::Kind kind) {
  constexpr std::array kNames = {"open", "mate", "stalemate", "domination", "positional-draw",
                                 "plain"};
  return kNames[static_cast<std::size_t>(kind)];
}

// Black is to move, not in check, and has a piece with three free squares or more. But whatever he
// plays White takes it and wins, at once or after a check.
absl::StatusOr<bool> IsDomination(Oracle& oracle, const Position& position);

// White must achieve the goal all along the line.
absl::StatusOr<Ending> EndingOf(Oracle& oracle, Goal goal, const Position& start,
                                std::span<const Move> line);

}  // namespace miner
