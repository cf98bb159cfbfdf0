// What the live board shows, as parts of JSON documents. docs/server.md lists the fields.
#pragma once

#include "reports/json/json.h"
#include "workbench/commands/board.h"

namespace miner {

[[nodiscard]] Json ExaminedPositionJson(const ExaminedPosition& examined);
[[nodiscard]] Json QuoteJson(const Quote& quote);
[[nodiscard]] Json PlacementJson(const Placement& placement);

}  // namespace miner
