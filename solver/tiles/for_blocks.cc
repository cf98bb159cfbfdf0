#include "solver/tiles/for_blocks.h"

#include <algorithm>
#include <atomic>

#include "platform/threads/threads.h"

namespace miner {
namespace {

// Of blocks or fans: some hundredths of a second in the busiest ply.
constexpr std::size_t kMostBetweenStops = 1024;

// With less quick work than this, a further thread only takes the others' cache lines away.
constexpr std::size_t kLeastBlocksOfThread = 16;

void ShareOutRanges(std::size_t blocks, std::size_t most_threads,
                    absl::FunctionRef<void(std::size_t, std::size_t)> work) {
  if (most_threads < 2 || blocks < 2) return work(0, blocks);
  // The ranges shrink towards the end, so that the threads finish together: one that waits long
  // goes to sleep, and waking it costs as much as a late ply does.
  const std::size_t threads = std::min({blocks, most_threads, ThreadCount()});
  std::atomic<std::size_t> next = 0;
  const auto take_ranges = [&](std::size_t /*thread*/) {
    for (std::size_t first = next.load(std::memory_order_relaxed); first < blocks;) {
      const std::size_t last = first + std::max<std::size_t>(1, (blocks - first) / (3 * threads));
      if (!next.compare_exchange_weak(first, last, std::memory_order_relaxed)) continue;
      work(first, last);
      first = next.load(std::memory_order_relaxed);
    }
  };
  // A waiting thread must not start on its caller's work, which may wait for this very slice.
  RunTasks(threads, WhileWaiting::kOwnTasks, take_ranges);
}

}  // namespace

void ForBlocks(std::size_t blocks, bool threaded,
               absl::FunctionRef<void(std::size_t, std::size_t)> work, const Progress* progress) {
  const std::size_t threads =
      threaded ? std::max<std::size_t>(2, blocks / kLeastBlocksOfThread) : 1;
  if (progress == nullptr || blocks <= kMostBetweenStops)
    return ShareOutRanges(blocks, threads, work);
  ShareOutRanges(blocks, threads, [&](std::size_t first, std::size_t last) {
    for (; first < last && !progress->IsStopped(); first += kMostBetweenStops) {
      work(first, std::min(last, first + kMostBetweenStops));
    }
  });
}

absl::Status TryBlocks(std::size_t blocks, bool threaded,
                       absl::FunctionRef<absl::Status(std::size_t, std::size_t)> work) {
  FirstError error;
  ShareOutRanges(blocks, threaded ? blocks : 1, [&](std::size_t first, std::size_t last) {
    if (!error.HasFailed()) error.Note(work(first, last));
  });
  return error.status();
}

}  // namespace miner
