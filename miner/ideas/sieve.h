// What tiles cannot tell is asked of their positions, one at a time.
#pragma once

#include <cstddef>
#include <cstdint>

#include "absl/status/statusor.h"
#include "platform/status.h"
#include "solver/values/tile_positions.h"

namespace miner {

// The placements that pass the test, which gives a bool or a status. Of more than `most`, it sees
// only an even sample.
template <typename Test>
absl::StatusOr<Tile> Sieve(const Board& men, const Tile& kings, Color to_move, Test test,
                           std::size_t most = SIZE_MAX) {
  const std::size_t stride =
      most == SIZE_MAX ? 1 : 1 + static_cast<std::size_t>(kings.Count()) / (most + 1);
  Tile passed{};
  std::size_t count = 0;
  for (const Square white : kings.WhiteKings()) {
    for (const Square black : kings.BlackKings(white)) {
      if (count++ % stride != 0) continue;
      MINER_ASSIGN_OR_RETURN(const bool passes,
                             absl::StatusOr<bool>(test(PositionAt(men, white, black, to_move))));
      if (passes) passed.Add(white, Bitboard::Of(black));
    }
  }
  return passed;
}

}  // namespace miner
