// The traits by which a published study differs from the other sound positions of its family.
#pragma once

#include <span>

#include "heuristics/ideas/ending.h"
#include "heuristics/lines/main_line.h"
#include "heuristics/scoring/themes.h"
#include "heuristics/taste/taste.h"

namespace miner {

// White moves first. A position without a line has none. Where the oracle cannot reach a move, its
// standing says which others fail.
absl::StatusOr<Traits> TraitsOfStudy(Oracle& oracle, Goal goal, const Position& start,
                                     const MainLine& line, std::span<const Theme> themes,
                                     const Ending& ending);

}  // namespace miner
