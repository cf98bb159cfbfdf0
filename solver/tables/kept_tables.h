// Tables that somebody has asked for, which the store's limit never drops.
#pragma once

#include <span>

#include "solver/tablebase.h"

namespace miner {

// Keeps what the store has of these slices and of all that lies below them.
absl::Status KeepTables(const TablebaseOptions& tables, std::span<const Slice> slices,
                        Metric metric);

// The same for every table of at most so many men.
absl::Status KeepTablesUpTo(const TablebaseOptions& tables, int men);

}  // namespace miner
