#include "solver/for_blocks.h"

#include <atomic>

#include "tbb/blocked_range.h"
#include "tbb/parallel_for.h"
#include "tbb/task_arena.h"

namespace miner {

void ForBlocks(std::size_t blocks, bool threaded,
               absl::FunctionRef<void(std::size_t, std::size_t)> work) {
  if (!threaded || blocks < 2) return work(0, blocks);
  // Isolated, a waiting thread cannot start on another slice, or on its caller's work.
  tbb::this_task_arena::isolate([&] {
    tbb::parallel_for(tbb::blocked_range<std::size_t>(0, blocks),
                      [&](const auto& range) { work(range.begin(), range.end()); });
  });
}

absl::Status TryBlocks(std::size_t blocks, bool threaded,
                       absl::FunctionRef<absl::Status(std::size_t, std::size_t)> work) {
  std::atomic<bool> failed = false;
  absl::Status first_error;
  ForBlocks(blocks, threaded, [&](std::size_t first, std::size_t last) {
    if (failed.load(std::memory_order_relaxed)) return;
    absl::Status status = work(first, last);
    if (!status.ok() && !failed.exchange(true)) first_error = std::move(status);
  });
  return first_error;
}

}  // namespace miner
