// How much a whole solution asks of a solver, as one number by which studies can be ranked.
#pragma once

#include <span>
#include <vector>

#include "heuristics/goal.h"
#include "heuristics/main_line.h"
#include "heuristics/themes.h"

namespace miner {

// The line with its key and the counts of its first phase.
[[nodiscard]] MainLine MainLineOf(std::vector<LineMove> moves);

// FindSolution's line from a position with White to move, with each move's kind. A key with only a
// minor dual counts as unique.
absl::StatusOr<MainLine> WholeSolution(Prober& prober, Goal goal, const Position& position);

// Each White move earns by how many plausible moves fail, so that a recapture or a pawn simply
// running earns next to nothing. A minor dual earns less, and each theme adds a bonus.
absl::StatusOr<double> ScoreSolution(Prober& prober, Goal goal, const Position& start,
                                     std::span<const LineMove> line, std::span<const Theme> themes);

}  // namespace miner
