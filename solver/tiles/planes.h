// The planes that hold a slice's results: a tile of each for every placement of the pieces.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "chess/board/piece.h"
#include "solver/values/value.h"

namespace miner {

// Wins are found by grade: first the full ones, then, if the rules have any, the lesser ones. The
// planes of the lesser grade take in the full wins too.
enum class Grade : std::uint8_t { kFull, kLesser };

[[nodiscard]] constexpr Grade LastGrade(Rules rules) {
  return HasLesserOutcomes(rules) ? Grade::kLesser : Grade::kFull;
}

// What solving a slice needs to know of the slices below it.
[[nodiscard]] constexpr Metric MetricBelow(Metric metric, bool is_pawn_step = false) {
  return metric == Metric::kDtm || (metric == Metric::kDtc && is_pawn_step) ? metric
                                                                            : Metric::kResult;
}

struct Plane {
  // Illegal placements are in neither, so that a move into one counts for nothing.
  enum class Kind : std::uint8_t { kUnwon, kLost };

  Kind kind;
  Color to_move;
  Grade grade;

  [[nodiscard]] static constexpr Plane Unwon(Color to_move, Grade grade) {
    return {Kind::kUnwon, to_move, grade};
  }
  [[nodiscard]] static constexpr Plane Lost(Color to_move, Grade grade) {
    return {Kind::kLost, to_move, grade};
  }

  // An attack has one plane for each side to move.
  [[nodiscard]] static constexpr Plane OfAttack(Color attacker, Color to_move) {
    return {to_move == attacker ? Kind::kUnwon : Kind::kLost, to_move, Grade::kFull};
  }
  [[nodiscard]] constexpr Color attacker() const {
    return kind == Kind::kUnwon ? to_move : Opposite(to_move);
  }
  [[nodiscard]] constexpr bool IsOf(std::optional<Color> only_attacker) const {
    return only_attacker.value_or(attacker()) == attacker();
  }

  [[nodiscard]] constexpr std::size_t index() const {
    return 4 * static_cast<std::size_t>(grade) + 2 * static_cast<std::size_t>(to_move) +
           static_cast<std::size_t>(kind);
  }
  [[nodiscard]] static constexpr Plane FromIndex(std::size_t index) {
    return {static_cast<Kind>(index & 1), static_cast<Color>((index >> 1) & 1),
            static_cast<Grade>(index >> 2)};
  }
  [[nodiscard]] static constexpr std::size_t Count(Rules rules) {
    return HasLesserOutcomes(rules) ? 8 : 4;
  }
};

// Tiles are solved, stored and cached in blocks of this many.
inline constexpr std::size_t kBlockTiles = 64;

[[nodiscard]] constexpr std::size_t BlockCount(std::size_t tiles) {
  return (tiles + kBlockTiles - 1) / kBlockTiles;
}

// The tile after the last one of a block, in a slice of so many.
[[nodiscard]] constexpr std::size_t EndOfBlock(std::size_t block, std::size_t tiles) {
  return std::min((block + 1) * kBlockTiles, tiles);
}

// A stored depth is XORed with this. It turns the commonest DTZ, a win in one ply or a loss in two,
// into zero, which takes no room.
[[nodiscard]] constexpr int DepthMask(Metric metric, bool is_win) {
  if (metric != Metric::kDtz) return 0;
  return is_win ? 1 : 2;
}

}  // namespace miner
