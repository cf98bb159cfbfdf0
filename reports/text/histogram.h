// How many positions there are at each depth, as a table with bars.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "solver/values/value.h"

namespace miner {

// A row for each depth in plies, headed by `label`, such as "DTZ". The bars are on a logarithmic
// scale, since the rare deep positions are the interesting ones. `outcome` decides how plies round
// to moves. A long histogram puts several depths in a row.
[[nodiscard]] std::string HistogramText(const std::map<int, std::uint64_t>& counts,
                                        std::string_view label, Outcome outcome);

}  // namespace miner
