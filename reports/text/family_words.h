// The words that all formats of a mined family share.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "miner/mining/mining.h"

namespace miner {

// Such as "the wins of DTZ 19 plies or more".
[[nodiscard]] std::string PoolText(const PoolCut& cut);

// What became of some positions of the pool.
struct PoolFate {
  const char* name;  // Such as "cooked".
  std::uint64_t count;
  const char* sequel;  // Such as "dropped".
};

// Those that some position met, in the order of the filters.
[[nodiscard]] std::vector<PoolFate> FatesOfPool(const MiningResult& result);

// Such as "White to play and win".
[[nodiscard]] std::string TaskText(const Position& position, Goal goal);

// Such as "DTZ 9 plies (5 moves); first phase: 3 only moves, 4 unique".
[[nodiscard]] std::string MeasuresText(const Candidate& candidate, Rules rules);

// "only move", "unique", "minor dual", "cooked" or "undecided".
[[nodiscard]] const char* KeyName(const MainLine& line);

// Such as "1.Kg1! Kg7 2.Kf2(!)".
[[nodiscard]] std::string MarkedLineText(const Position& start, std::span<const LineMove> line);
inline constexpr const char* kMarksLegend =
    "! only move   (!) unique but for time-wasters   (~) has a minor dual";

[[nodiscard]] std::vector<std::string> ThemeNames(std::span<const Theme> themes);

// In sentences: what bounds have left open, and what more budget would buy. None if nothing is.
[[nodiscard]] std::vector<std::string> OpenText(const MiningResult& result);

// Whether it goes by bounds or by way of the disk, and what that means. Otherwise empty.
[[nodiscard]] std::string EstimateCaution(const FamilyEstimate& estimate);

}  // namespace miner
