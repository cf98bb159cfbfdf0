// How a line of play ends. White has the goal.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "heuristics/moves/goal.h"

namespace miner {

// A move of Black's in a win that gives up much of his resistance.
struct Concession {
  std::size_t ply = 0;
  Move better;
  Plies longer;  // So much longer does that hold out.
};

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

  std::optional<Concession> concession = std::nullopt;  // The gravest. EndingOf leaves it out.

  [[nodiscard]] bool IsClear() const {
    return kind != Kind::kOpen && !is_cooperative && !concession;
  }
};

[[nodiscard]] constexpr const char* EndingName(Ending::Kind kind) {
  constexpr std::array kNames = {"open", "mate", "stalemate", "domination", "positional-draw",
                                 "plain"};
  return kNames[static_cast<std::size_t>(kind)];
}

// Black is to move, not in check, and has a piece with three free squares or more. But whatever he
// plays White takes it and wins, at once or after a check.
absl::StatusOr<bool> IsDomination(Oracle& oracle, const Position& position);
// The same without tables: White takes it, whatever comes of that.
[[nodiscard]] bool SeemsDomination(const Position& position);

// Where Black passes over a move that puts off the next capture, pawn move or mate until long after
// the line has ended, and whose loss is not plain. `end` is how the line ends.
absl::StatusOr<std::optional<Concession>> FindConcession(Oracle& oracle, const Position& start,
                                                         std::span<const Move> line,
                                                         Ending::Kind end);

// Whether each move of Black's in a win is the longest defence or nearly so: by DTM with up to five
// men, and otherwise by DTZ.
absl::StatusOr<bool> DefendsBest(Oracle& oracle, const Position& start, std::span<const Move> line);

// White must achieve the goal all along the line.
absl::StatusOr<Ending> EndingOf(Oracle& oracle, Goal goal, const Position& start,
                                std::span<const Move> line);

}  // namespace miner
