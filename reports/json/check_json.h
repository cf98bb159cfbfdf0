// Checked studies as JSON. docs/check.md lists the fields.
#pragma once

#include <string>

#include "reports/json/json.h"
#include "workbench/commands/check.h"

namespace miner {

[[nodiscard]] Json CheckedStudyJson(const CheckRequest& request, const CheckedEntry& study);
[[nodiscard]] Json CheckJson(const CheckReport& report);

}  // namespace miner
