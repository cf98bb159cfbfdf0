// A manuscript as PGN, with nothing left out.
#pragma once

#include <string>

#include "miner/composing/manuscript.h"

namespace miner {

// Also if its position is illegal. PGN has no form for moves that cannot be played, so those stand
// in the first comment, with their marks and comments.
[[nodiscard]] std::string WholeManuscriptPgn(const Manuscript& manuscript);

}  // namespace miner
