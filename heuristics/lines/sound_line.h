// From the judge's rulings to the lines that the finders give.
#pragma once

#include <span>
#include <vector>

#include "heuristics/lines/main_line.h"
#include "heuristics/moves/judge.h"

namespace miner {

// For a move that stands as an only move, a unique one, or with minor duals.
[[nodiscard]] LineMove LineMoveOf(const Move& move, Standing standing);

// What a candidate keeps of the ruling on its key.
[[nodiscard]] Uniqueness UniquenessOf(const Ruling& key);

// Has the judge test, with the line that follows it, each move that is said to have a minor dual.
// The line ends before one that fails. `earlier` holds the positions before `start`.
absl::Status KeepSoundPart(const Judge& judge, const Position& start, std::vector<LineMove>& line,
                           std::span<const Position> earlier = {});

}  // namespace miner
