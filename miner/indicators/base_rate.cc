#include "miner/indicators/base_rate.h"

#include <string>
#include <vector>

#include "absl/strings/str_split.h"
#include "platform/text/strings.h"

namespace miner {

BaseRate BaseRateFor(std::uint64_t to_look_at) {
  BaseRate rate;
  for (const auto row : absl::StrSplit(ToAbsl(BaseRateTable()), '\n', absl::SkipEmpty())) {
    const std::pair<std::string, std::string> cells = absl::StrSplit(row, '\t');
    if (std::stoi(cells.first) > kLastYearWithoutTables) continue;
    ++rate.classics;
    if (cells.second != "-" && std::stoull(cells.second) <= to_look_at) ++rate.as_easy;
  }
  return rate;
}

}  // namespace miner
