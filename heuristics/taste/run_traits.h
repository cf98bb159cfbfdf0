// The traits by which a composer's position differs from the others that begin a run of only moves.
// They need no search, so that hundreds of thousands of positions can be weighed.
#pragma once

#include <span>

#include <cstdint>
#include "heuristics/taste/line_traits.h"

namespace miner {

struct RunStanding {
  std::size_t length;  // In quiet only moves.
  bool is_endless;
  std::uint64_t peers;  // The family's positions with a run of that length.
};

// Of the diagram and its key.
[[nodiscard]] Traits TraitsOfRunsStart(const Position& start, const SolutionStep& key,
                                       const RunStanding& run);
// Of the play as a whole, as far as it has been followed.
[[nodiscard]] Traits TraitsOfRunsPlay(const Position& start, std::span<const Move> line);

}  // namespace miner
