// Ideas found one position at a time, with none of the code that finds them on tiles.
#pragma once

#include <functional>
#include <vector>

#include "heuristics/moves/goal.h"
#include "miner/family/family.h"

namespace miner {

struct PlainIdea {
  using MoveTest = std::function<bool(const Position&, const Move&)>;

  Goal goal = Goal::kWin;
  std::vector<MoveTest> moves = {};  // In this order, with any play before and between them.
  std::function<bool(const Position&)> ends = nullptr;
};

// How many positions of the family, mirror images counted once, lead to the idea by lone moves.
// White must be to move.
[[nodiscard]] std::size_t CountLeadingTo(const Family& family, const PlainIdea& idea);

}  // namespace miner
