#include "solver/work/parallel.h"

#include <algorithm>
#include <atomic>

#include "platform/status.h"
#include "platform/threads/threads.h"

namespace miner {

absl::Status ForEachInParallel(std::uint64_t count,
                               absl::FunctionRef<absl::Status(std::uint64_t)> step,
                               Progress* progress, std::string_view task) {
  // Short ranges keep the threads level and the progress moving.
  const std::uint64_t ranges = std::min<std::uint64_t>(count, 1024);
  std::atomic<std::uint64_t> done = 0;
  FirstError error;
  RunTasks(ranges, WhileWaiting::kAnyTask, [&](std::uint64_t range) {
    const std::uint64_t end = count * (range + 1) / ranges;
    for (std::uint64_t i = count * range / ranges; i != end; ++i) {
      error.Note(CheckNotStopped(progress));
      if (error.HasFailed()) return;
      error.Note(step(i));
    }
    if (progress == nullptr || error.HasFailed()) return;
    progress->Advance(task, static_cast<double>(++done) / static_cast<double>(ranges));
  });
  return error.status();
}

}  // namespace miner
