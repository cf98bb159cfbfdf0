#include "platform/threads/threads.h"

#include <gtest/gtest.h>

#include <mutex>
#include <stdexcept>
#include <thread>

#include "platform/threads/per_thread.h"
#include "platform/threads/shared_mutex.h"
#include "tbb/task_group.h"

namespace miner {
namespace {

int CountTasks(std::size_t count) {
  std::atomic<int> done = 0;
  RunTasks(count, WhileWaiting::kOwnTasks, [&](std::size_t /*task*/) { ++done; });
  return done;
}

// oneTBB cancels a group when one of its tasks throws, and by default every loop within it.
TEST(RunTasks, RunsThemAllWithinACancelledLoop) {
  tbb::task_group enclosing;
  int done = 0;
  enclosing.run_and_wait([&] {
    enclosing.cancel();
    done = CountTasks(100);
  });
  EXPECT_EQ(done, 100);
}

TEST(RunTasks, ThrowsWhatATaskThrew) {
  const auto task = [](std::size_t number) {
    if (number == 7) throw std::range_error("seven");
  };
  EXPECT_THROW(RunTasks(20, WhileWaiting::kAnyTask, task), std::range_error);
}

TEST(OfThisThread, IsEachThreadsOwnAndGoesWithIt) {
  const auto shared = std::make_shared<int>();
  const auto mine = [&]() -> auto& {
    return OfThisThread([&] { return std::shared_ptr(shared); });
  };
  const auto* const first = &mine();
  std::thread([&] {
    EXPECT_NE(&mine(), first);
    EXPECT_EQ(shared.use_count(), 3);
  }).join();
  EXPECT_EQ(&mine(), first);
  EXPECT_EQ(shared.use_count(), 2);
}

TEST(SharedMutex, ExcludesFromItsFirstUse) {
  for (int round = 0; round < 500; ++round) {
    SharedMutex mutex;
    std::atomic<int> ready = 0;
    std::atomic<int> inside = 0;
    const auto enter = [&] {
      for (++ready; ready < 2;) std::this_thread::yield();
      const std::lock_guard lock(mutex);
      EXPECT_EQ(++inside, 1);
      std::this_thread::yield();
      --inside;
    };
    const std::jthread other(enter);
    enter();
  }
}

#ifdef __SANITIZE_THREAD__
void RaceBetweenTasks() {
  int unguarded = 0;
  RunTasks(2, WhileWaiting::kOwnTasks, [&](std::size_t /*task*/) { ++unguarded; });
  std::exit(0);
}

// Shows that a quiet run of the other tests means something.
TEST(ConcurrentTasksDeathTest, ThatRaceAreCaught) {
  EXPECT_DEATH(RaceBetweenTasks(), "ThreadSanitizer: data race");
}
#endif

}  // namespace
}  // namespace miner
