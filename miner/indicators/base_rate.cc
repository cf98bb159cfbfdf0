#include "miner/indicators/base_rate.h"

#include <string>
#include <vector>

#include "absl/strings/str_split.h"
#include "platform/text/strings.h"

namespace miner {

BaseRate BaseRateFor(std::uint64_t survivors) {
  BaseRate rate;
  for (const auto row : absl::StrSplit(ToAbsl(BaseRateTable()), '\n', absl::SkipEmpty())) {
    ++rate.classics;
    if (std::stoull(std::string(row)) <= survivors) ++rate.as_easy;
  }
  return rate;
}

}  // namespace miner
