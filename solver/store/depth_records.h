// The frame of a block's depths: a record for each binary digit. Only won and lost placements have
// a depth, so only they are predicted, and the frame cannot be read without the block's results.
#pragma once

#include <cstdint>
#include <span>

#include "solver/kernels/tile_records.h"
#include "solver/tiles/block.h"

namespace miner {

inline constexpr std::size_t kLongestDepths = 1 + DepthPlanes::kMostDigits * kLongestRecord;

// Writes one tile's depths for one side to move, and returns their end.
std::uint8_t* WriteDepthRecords(const DepthPlanes& depths, const Tile& decided, std::uint8_t* out);

// The block must have its results, from records. False if the frame is malformed.
[[nodiscard]] bool ReadDepthRecords(const Records& records, Rules rules, Block& block);

}  // namespace miner
