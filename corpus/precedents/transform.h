// The ways in which one position can be a copy of another: shifted, reflected, colours reversed.
#pragma once

#include <optional>
#include <vector>

#include "chess/board/shift.h"
#include "chess/play/symmetry.h"

namespace miner {

// Applied in the order of its members.
struct Transform {
  Shift shift = {};
  Symmetry symmetry = {};
  bool reverses_colors = false;

  [[nodiscard]] bool IsShifted() const { return shift != Shift(); }
  [[nodiscard]] std::optional<Board> operator()(const Board& board) const;
};

// Those with this shift that turn `from` into `to`, the plainest first.
[[nodiscard]] std::vector<Transform> TransformsBetween(const Position& from, const Position& to,
                                                       Shift shift = {});

}  // namespace miner
