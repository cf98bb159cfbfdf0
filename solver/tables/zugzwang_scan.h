// Reads the reciprocal zugzwangs off solved slices, straight from their stored records.
#pragma once

#include "solver/tablebase.h"
#include "solver/tiles/slice_reader.h"

namespace miner {

// The slices are of one material, and in stored orientation.
absl::Status ScanForZugzwangs(BlockSource& store, std::span<const Slice> slices,
                              Tablebase::ZugzwangVisit visit, Progress& progress);

}  // namespace miner
