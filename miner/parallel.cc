#include "miner/parallel.h"

#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <atomic>

namespace miner {

absl::Status ForEachInParallel(std::uint64_t count,
                               absl::FunctionRef<absl::Status(std::uint64_t)> step,
                               Progress* progress, std::string_view task) {
  // Short ranges keep the threads level and the progress moving.
  constexpr std::uint64_t kRanges = 512;
  using Range = tbb::blocked_range<std::uint64_t>;
  std::atomic<bool> failed = false;
  std::atomic<std::uint64_t> done = 0;
  absl::Status failure;
  const auto run = [&](const Range& range) {
    for (std::uint64_t i = range.begin(); i != range.end() && !failed; ++i) {
      absl::Status status = step(i);
      if (!status.ok() && !failed.exchange(true)) failure = std::move(status);
    }
    if (progress == nullptr || failed) return;
    progress->Advance(task, static_cast<double>(done += range.size()) / static_cast<double>(count));
  };
  tbb::parallel_for(Range(0, count, std::max<std::uint64_t>(1, count / kRanges)), run,
                    tbb::simple_partitioner());
  return failure;
}

}  // namespace miner
