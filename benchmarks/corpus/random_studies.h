// Studies of random moves, shaped like those of HHdb: the load for the corpus's benchmarks.
#pragma once

#include <cstddef>

#include "chess/play/game.h"
#include "tests/support/random_chess.h"

namespace miner {

// Five to twelve men, and a tree of about 100 plies with tries and markers.
[[nodiscard]] Game RandomStudy(RandomChess& random, std::size_t number);

}  // namespace miner
