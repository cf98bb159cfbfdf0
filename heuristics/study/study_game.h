// A line of play written out as a study is published.
#pragma once

#include <span>

#include "chess/play/game.h"
#include "heuristics/commentary/commentary.h"
#include "heuristics/lines/main_line.h"
#include "heuristics/moves/goal.h"
#include "heuristics/scoring/themes.h"

namespace miner {

// The line with `!` on the moves that are hard to find, tries marked `?` with their refutations,
// side lines for other defences, zugzwangs named, and <eg> at the end. The goal is that of the side
// to move. The game has no tags.
absl::StatusOr<Game> ComposeStudy(Oracle& oracle, Goal goal, const Position& start,
                                  std::span<const LineMove> line);
// The same with its other main lines, each marked <main>, the asides of its highlights, and
// the tries of its commentary.
absl::StatusOr<Game> ComposeStudy(Oracle& oracle, Goal goal, const Position& start,
                                  const MainLine& line, std::span<const Highlight> highlights,
                                  std::span<const FailedTry> tries = {});

}  // namespace miner
