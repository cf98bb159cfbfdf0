// Checked studies as a page.
#pragma once

#include <string>

#include "reports/json/json.h"
#include "workbench/commands/check.h"

namespace miner {

// All that a page has of one study.
[[nodiscard]] Json SheetJson(const CheckRequest& request, const CheckedEntry& study);

// As much as a small card shows.
[[nodiscard]] Json BriefVerdictJson(const CheckedEntry& study);

[[nodiscard]] std::string CheckHtml(const CheckReport& report);

}  // namespace miner
