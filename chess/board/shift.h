// All the men moved alike across the board.
#pragma once

#include <optional>
#include <vector>

#include "chess/board/board.h"

namespace miner {

struct Shift {
  int files = 0;  // To the right.
  int ranks = 0;  // Upwards.

  bool operator==(const Shift&) const = default;
};

// Nothing if a man would leave the board.
[[nodiscard]] std::optional<Board> Shifted(const Board& board, Shift shift);

// Every shift that keeps the men on the board, nearest first, without the empty one.
[[nodiscard]] std::vector<Shift> ShiftsOf(const Board& board);

}  // namespace miner
