// What a store holds of bounds, and the removal of what is no longer wanted.
#pragma once

#include "solver/store/inventory.h"

namespace miner {

struct StoredBounds {
  std::filesystem::path path;
  Rules rules;
  std::uint64_t bytes = 0;
  absl::Status fault = {};  // If its list of materials cannot be read.
};

// A file is selected if it holds one of the materials. Bounds have no metric but results and DTZ.
absl::StatusOr<std::vector<StoredBounds>> ListBounds(const std::filesystem::path& data_dir,
                                                     const TableSelection& selection);

// Reads all of the file. Damage gives kDataLoss.
absl::Status CheckBoundFile(const StoredBounds& stored, const Progress* progress);

// As PruneTables. A file is redundant once each of its tables has a better one.
absl::StatusOr<Pruned> PruneBounds(const std::filesystem::path& data_dir,
                                   const TableSelection& selection, Pruning pruning,
                                   Progress* progress = nullptr);

}  // namespace miner
