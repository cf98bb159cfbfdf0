// Black's way of bringing a tolerated rival back into the line.
#pragma once

#include <vector>

#include "heuristics/moves/rivals.h"
#include "reports/text/layout.h"

namespace miner {

// The position before each step, where the rival is played from `start`.
[[nodiscard]] std::vector<Position> PositionsBeforeSteps(const Position& start,
                                                         const Strategy& strategy);

// The nearest steps as an indented tree. Nothing if there is just one, which the proof shows.
[[nodiscard]] TextLines StrategyLines(const Position& start, const Strategy& strategy);

}  // namespace miner
