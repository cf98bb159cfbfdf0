// A parallel loop whose steps can fail.
#pragma once

#include <cstdint>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "solver/work/progress.h"

namespace miner {

// Runs `step` for 0 to count - 1 on the calling thread's oneTBB arena, and tells `progress`, which
// may be null. After an error, or a stop (kCancelled), the remaining steps are skipped.
absl::Status ForEachInParallel(std::uint64_t count,
                               absl::FunctionRef<absl::Status(std::uint64_t)> step,
                               Progress* progress = nullptr, std::string_view task = {});

}  // namespace miner
