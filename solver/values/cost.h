// What a request takes, from its graph of slices. The tile is the unit of work.
#pragma once

#include <cstdint>

namespace miner {

// Reading a tile from Syzygy files takes some 7,000 probes, and counts as solving so many tiles.
inline constexpr std::uint64_t kTilesPerRead = 300;

// Enough for any ending of five men.
inline constexpr std::uint64_t kFiveMenTiles = 2'500'000;

struct Cost {
  // The requested slices and all below them that are not left to Syzygy files, whatever the store
  // holds.
  std::uint64_t slices = 0;
  std::uint64_t tiles = 0;
  std::uint64_t slices_to_solve = 0;  // The part that the store lacks.
  std::uint64_t tiles_to_solve = 0;
  std::uint64_t memory_bytes = 0;   // What that part takes if all its planes are in memory.
  std::uint64_t disk_bytes = 0;     // Roughly.
  double seconds = 0;               // Roughly, on this many threads of an ordinary machine.
  std::uint64_t tiles_to_read = 0;  // From Syzygy files, for that part. Roughly.
  int most_pieces = 0;              // Besides kings and pawns, in any slice of that part.

  // Slices of five pieces take so long that they count as so many tiles more than they have.
  std::uint64_t surcharge = 0;

  // With less than `memory_bytes`, planes lie on disk. That is slower, as `seconds` allows for.
  std::uint64_t least_memory_bytes = 0;
  std::uint64_t scratch_bytes = 0;  // Of disk, for a while.

  // What is still to be done, in tiles.
  [[nodiscard]] constexpr std::uint64_t Work() const {
    return tiles_to_solve + surcharge + kTilesPerRead * tiles_to_read;
  }
};

}  // namespace miner
