// A tourney for the page, and its report. Both are made from the verdicts as they are stored.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "reports/json/json.h"
#include "workbench/commands/tourneys.h"

namespace miner {

// For CheckTourneyRequest. A verdict is a JSON list of sheets.
[[nodiscard]] std::string VerdictToKeep(const CheckRequest& request,
                                        std::span<const CheckedEntry> parts);
[[nodiscard]] std::string LikenessesToKeep(std::span<const EntryLikeness> likenesses);

[[nodiscard]] Json TourneyHeadJson(const TourneyState& state);
// Verdicts with a serial up to `known` come without their sheets.
[[nodiscard]] Json TourneyJson(const JudgedTourney& tourney, std::int64_t known);

// The "errors", "plays", "pgn" and "html" of all the verdicts that hold.
[[nodiscard]] Json TourneyReportJson(const JudgedTourney& tourney);

}  // namespace miner
