// What a commentator would say of a line: the threats, and why the natural moves fail. The tables
// have confirmed all of it.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "heuristics/moves/goal.h"

namespace miner {

struct FailedTry {
  // What its last position shows. Saved runs hold these by number.
  enum class Point : std::uint8_t {
    kNone,  // Only the tables see that it has failed.
    kPlainResult,
    kMate,
    kStalemate,
    kRepetition,
    kWrongSideToMove,  // Of a reciprocal zugzwang.
    kNoStalemate,      // As in the solution White's king cannot move, but one other man can.
  };

  std::size_t ply = 0;  // It takes the place of the line's move there.
  std::vector<Move> play = {};
  Point point = Point::kNone;
  // The ply at which the same move is the solution, with just one man elsewhere.
  std::optional<std::size_t> works_at = std::nullopt;
};

struct Commentary {
  // What the other side would play after a pass: in the diagram, and after the key.
  std::optional<Move> black_threat = std::nullopt;
  std::optional<Move> threat = std::nullopt;
  std::vector<std::size_t> zugzwangs = {};  // The plies that set a reciprocal one.
  std::vector<FailedTry> tries = {};        // At most two, in the order of the play.
};

// White moves first, and keeps the goal all along. What the oracle cannot reach is left out. A
// mirrored line gets the mirrored commentary.
absl::StatusOr<Commentary> CommentOn(Oracle& oracle, Goal goal, const Position& start,
                                     std::span<const Move> line);

}  // namespace miner
