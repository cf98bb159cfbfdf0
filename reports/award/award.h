// The award of a tourney, for a magazine or a web site: the entries that the judge has
// distinguished, in his order, each with its composer's own solution.
#pragma once

#include <string>

#include "reports/json/json.h"
#include "workbench/tourneys/tourney_state.h"

namespace miner {

[[nodiscard]] std::string AwardPgn(const TourneyState& tourney);
// A whole document, whose diagrams need the package chessboard.
[[nodiscard]] std::string AwardLatex(const TourneyState& tourney);
// Both of those; the "studies" for a page to print; and the numbers that are "left_out", since they
// cannot be read.
[[nodiscard]] Json AwardJson(const TourneyState& tourney);

}  // namespace miner
