// A parallel loop whose steps can fail.
#pragma once

#include <cstdint>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "solver/probing/prober.h"
#include "solver/progress.h"

namespace miner {

// Runs `step` for 0 to count - 1 on the calling thread's oneTBB arena, and tells `progress`, which
// may be null. After an error, or a stop (kCancelled), the remaining steps are skipped.
absl::Status ForEachInParallel(std::uint64_t count,
                               absl::FunctionRef<absl::Status(std::uint64_t)> step,
                               Progress* progress = nullptr, std::string_view task = {});

// The same, for steps that ask `prober`. If that spends a budget on bounds, they run one after
// another, so that what they get does not depend on timing.
absl::Status ForEachProbing(const Prober& prober, std::uint64_t count,
                            absl::FunctionRef<absl::Status(std::uint64_t)> step,
                            Progress* progress = nullptr, std::string_view task = {});

}  // namespace miner
