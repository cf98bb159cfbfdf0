// Reciprocal zugzwangs, for a terminal.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>

#include "miner/mining/zugzwangs.h"
#include "workbench/commands/zugzwangs.h"

namespace miner {

// The counts by material, then the first `top` positions. `stored` is how many entries were new to
// the corpus, if it took them.
[[nodiscard]] std::string ZugzwangsText(const ZugzwangList& list, std::size_t top,
                                        std::optional<std::size_t> stored);

// Such as "Black to move is mated in 9 moves; White to move draws".
[[nodiscard]] std::string ZugzwangText(const Zugzwang& zugzwang);

[[nodiscard]] std::span<const Zugzwang> FirstZugzwangs(const ZugzwangList& list, std::size_t top);

[[nodiscard]] std::string DepthsQuoteText(const DepthsQuote& quote);
[[nodiscard]] std::string ZugzwangsEstimateText(const ZugzwangsEstimate& estimate);

// What a list that was found by bounds may lack. Otherwise empty.
[[nodiscard]] std::string OpenZugzwangsText(const ZugzwangList& list);

}  // namespace miner
