// Counts, shares, sizes and depths as a person reads them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "platform/memory/byte_sizes.h"
#include "solver/values/knowledge.h"
#include "solver/values/value.h"

namespace miner {

// "9,453,687".
[[nodiscard]] std::string WithSeparators(std::uint64_t number);

// "1 win", "4,257,077 wins". Without `plural`, the plural adds an s.
[[nodiscard]] std::string Counted(std::uint64_t number, std::string_view singular,
                                  std::string_view plural = {});

// "45.0%". A part that is neither none nor all never reads "0.0%" or "100.0%".
[[nodiscard]] std::string PercentText(std::uint64_t part, std::uint64_t whole);

// "under a second", "12 s", "4 min", "2.5 h", "3 days".
[[nodiscard]] std::string DurationText(double seconds);

// "DTZ", "DTM", "DTC" or "DTZ50".
[[nodiscard]] std::string MetricLabel(Metric metric, Rules rules = Rules::kCodex);

// "27 plies (14 moves)".
[[nodiscard]] std::string DepthText(Value value);

// "win, DTZ 27 plies (14 moves)", or just "draw".
[[nodiscard]] std::string ValueText(Value value, Metric metric, Rules rules = Rules::kCodex);

// Such as "win", "at least a draw" or "open". `article` goes before a result that is known.
[[nodiscard]] std::string KnowledgeText(const Knowledge& enclosure, std::string_view article = {});

}  // namespace miner
