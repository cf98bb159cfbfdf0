// Runs a loop over a slice's blocks, on this thread or shared among all.
#pragma once

#include <cstddef>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"

namespace miner {

// Calls `work(first, last)` on ranges that cover the blocks.
void ForBlocks(std::size_t blocks, bool threaded,
               absl::FunctionRef<void(std::size_t, std::size_t)> work);

// The same for work that can fail: one of the errors is returned, and further ranges are skipped.
absl::Status TryBlocks(std::size_t blocks, bool threaded,
                       absl::FunctionRef<absl::Status(std::size_t, std::size_t)> work);

}  // namespace miner
