// How much a whole solution asks of a solver, as one number by which studies can be ranked.
#pragma once

#include <span>
#include <vector>

#include "heuristics/lines/main_line.h"
#include "heuristics/moves/goal.h"
#include "heuristics/scoring/themes.h"
#include "heuristics/scoring/tries.h"

namespace miner {

[[nodiscard]] std::vector<Move> MovesOf(std::span<const LineMove> line);

// The line with its key and the counts of its first phase.
[[nodiscard]] MainLine MainLineOf(std::vector<LineMove> moves);

// What a White move earns. It grows with the plausible moves that fail, so that a recapture or a
// pawn simply running earns next to nothing. A minor dual earns less.
absl::StatusOr<double> MoveMerit(Oracle& oracle, Goal goal, const Position& position,
                                 const LineMove& step);

[[nodiscard]] double MeritAgainst(std::span<const Try> tries, Standing standing);

// The merits of White's moves, added up.
absl::StatusOr<double> Difficulty(Oracle& oracle, Goal goal, const Position& start,
                                  std::span<const LineMove> line);

}  // namespace miner
