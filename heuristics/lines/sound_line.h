// From the judge's rulings to the lines that the finders give.
#pragma once

#include <span>
#include <vector>

#include "heuristics/lines/main_line.h"
#include "heuristics/moves/judge.h"

namespace miner {

// kCook for any key that is not tolerated, and kUndecided for one that may not be.
[[nodiscard]] Standing StandingOfKey(const Ruling& key);

// Has the judge test, with the line that follows it, each move that is said to have a minor dual.
// The line ends before one that fails. `earlier` holds the positions before `start`.
absl::Status KeepSoundPart(const Judge& judge, const Position& start, std::vector<LineMove>& line,
                           std::span<const Position> earlier = {});

}  // namespace miner
