// Runs a loop over a slice's blocks, on this thread or shared among all.
#pragma once

#include <cstddef>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "solver/work/progress.h"

namespace miner {

// Calls `work(first, last)` on ranges that cover the blocks. With `progress` the ranges are short,
// and those left at a stop are skipped: the caller must then throw the work away.
void ForBlocks(std::size_t blocks, bool threaded,
               absl::FunctionRef<void(std::size_t, std::size_t)> work,
               const Progress* progress = nullptr);

// The same for work that can fail: one of the errors is returned, and further ranges are skipped.
// Such work is slow, so it must look for a stop itself, at each block.
absl::Status TryBlocks(std::size_t blocks, bool threaded,
                       absl::FunctionRef<absl::Status(std::size_t, std::size_t)> work);

}  // namespace miner
