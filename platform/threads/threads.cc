#include "platform/threads/threads.h"

#include <algorithm>
#include <cstdlib>
#include <future>
#include <system_error>
#include <thread>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "tbb/global_control.h"
#include "tbb/parallel_for.h"
#include "tbb/task_arena.h"

namespace miner {
namespace {

// oneTBB knows it too, but tells it under one lock for all threads.
std::atomic<std::size_t> most_threads = SIZE_MAX;

// oneTBB cannot do without a thread that it has counted on, so they are tried beforehand.
int StartableThreads(int wanted) {
  std::promise<void> all_tried;
  const std::shared_future<void> release = all_tried.get_future();
  std::vector<std::jthread> others;
  others.reserve(static_cast<std::size_t>(wanted));
  try {
    while (std::ssize(others) + 1 < wanted) others.emplace_back([release] { release.wait(); });
  } catch (const std::system_error&) {
    // At the system's limit, so that one more might be refused while these are being cleared away.
    wanted = std::max(1, static_cast<int>(others.size()) / 2);
  }
  all_tried.set_value();
  return wanted;
}

}  // namespace

absl::Status RunOnThreads(std::optional<int> threads, absl::FunctionRef<absl::Status()> work) {
  const int count = StartableThreads(threads.value_or(tbb::this_task_arena::max_concurrency()));
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism,
                                  static_cast<std::size_t>(count));
  const absl::Cleanup restoring =
      [before = most_threads.exchange(static_cast<std::size_t>(count))] { most_threads = before; };
  // The default arena would never use more threads than there are cores.
  return threads ? tbb::task_arena(count).execute(work) : work();
}

std::size_t ThreadCount() {
  return std::min(static_cast<std::size_t>(tbb::this_task_arena::max_concurrency()),
                  most_threads.load(std::memory_order_relaxed));
}

#ifdef __SANITIZE_THREAD__
// ThreadSanitizer cannot see how a prebuilt oneTBB hands over a task, so it gets plain threads.
void RunTasks(std::size_t count, WhileWaiting /*waiting*/,
              absl::FunctionRef<void(std::size_t)> task) {
  const std::size_t threads = std::min(count, std::max<std::size_t>(2, ThreadCount()));
  const auto run_share = [&](std::size_t first) {
    for (std::size_t number = first; number < count; number += threads) task(number);
  };
  std::vector<std::future<void>> others;
  for (std::size_t thread = 1; thread < threads; ++thread) {
    others.push_back(std::async(std::launch::async, run_share, thread));
  }
  run_share(0);
  for (std::future<void>& other : others) other.get();
}
#else
void RunTasks(std::size_t count, WhileWaiting waiting, absl::FunctionRef<void(std::size_t)> task) {
  const auto run = [&] {
    tbb::task_group_context unbound(tbb::task_group_context::isolated);
    tbb::parallel_for(std::size_t{0}, count, task, tbb::simple_partitioner(), unbound);
  };
  waiting == WhileWaiting::kOwnTasks ? tbb::this_task_arena::isolate(run) : run();
}
#endif

}  // namespace miner

#ifdef __SANITIZE_THREAD__
// Nor can it see oneTBB's allocator take memory back, so it would call each reuse a race.
namespace tbb::detail::r1 {

void* allocate_memory(std::size_t size) { return std::malloc(size); }
void deallocate_memory(void* memory) { std::free(memory); }

void* cache_aligned_allocate(std::size_t size) {
  return std::aligned_alloc(max_nfs_size, (size / max_nfs_size + 1) * max_nfs_size);
}
void cache_aligned_deallocate(void* memory) { std::free(memory); }

}  // namespace tbb::detail::r1
#endif
