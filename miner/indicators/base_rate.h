// How studies from before 1977 fare by the mining indicators. No tables existed, so whatever share
// of them looks easy to mine does so by chance. docs/check-calibration.md gives the method.
#pragma once

#include <cstdint>
#include <string_view>

namespace miner {

struct BaseRate {
  std::uint64_t classics = 0;
  std::uint64_t as_easy = 0;  // Those with no more to look at than the study in question.
};

// The last year without tables, and the first in which everybody had those of five men.
inline constexpr int kLastYearWithoutTables = 1976;
inline constexpr int kFirstYearWithTables = 2005;

[[nodiscard]] BaseRate BaseRateFor(std::uint64_t to_look_at);

// base_rate.tsv: for each study its year, a tab, and the fewest positions to look at; or "-" if no
// search found it.
std::string_view BaseRateTable();

}  // namespace miner
