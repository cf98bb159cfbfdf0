// The themes that take several moves to show, looked for from one position of a play graph.
#pragma once

#include "heuristics/scoring/themes.h"
#include "miner/ideas/idea_search.h"

namespace miner {

// Whether a placement of the men, without kings, has those that the theme needs.
[[nodiscard]] bool HasMenFor(Theme theme, const Board& men);

// A line of the graph that begins with the foreplan, logical try, systematic movement, Novotny or
// Indian; or none. White is to move.
absl::StatusOr<IdeaLines> PlayShowing(const PlayGraph& graph, Theme theme,
                                      const Position& position);

}  // namespace miner
