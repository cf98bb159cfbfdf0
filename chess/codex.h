// The rights that the composers' Codex gives to a diagram, whatever its FEN may claim: castling
// stands unless the position's history disproves it, and en passant only if the history proves it.
#pragma once

#include "chess/position.h"

namespace miner {

// Histories are searched to kStudyHistoryPlies. Rights that exclude each other are all kept, as
// either may be exercised first.
[[nodiscard]] Position WithCodexRights(const Position& diagram);

}  // namespace miner
