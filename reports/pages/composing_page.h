// Cures, twins, introductions and composed studies as playable cards.
#pragma once

#include "reports/json/json.h"
#include "workbench/commands/composing.h"

namespace miner {

// "finds", each with its title and play, and the materials that were "left_out" for want of tables.
[[nodiscard]] Json FindsJson(const FoundNeighbours& found);
[[nodiscard]] Json FindsJson(const FoundIntroductions& found);
// Each also with its "point" and "knowledge" in words; and without any, "why_none".
[[nodiscard]] Json FindsJson(const Composition& composition);

}  // namespace miner
