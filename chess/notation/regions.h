// Sets of squares, as a composer names them.
#pragma once

#include <optional>
#include <string>

#include "chess/board/bitboard.h"

namespace miner {

// A square (c7), a file (c), a rank (7), a rectangle (a1-d4, a-d, 2-4), light, dark, corner or
// edge.
[[nodiscard]] std::optional<Bitboard> ParseRegion(const std::string& given);

// One of those forms, or else a list of squares with commas.
[[nodiscard]] std::string RegionText(Bitboard squares);

}  // namespace miner
