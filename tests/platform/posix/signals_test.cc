#include "platform/processes/signals.h"

#include <gtest/gtest.h>
#include <pthread.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <stdexcept>
#include <thread>

#include "platform/files/draft.h"
#include "platform/threads/threads.h"
#include "tests/support/temp_folder.h"
#include "tests/support/unwrap.h"

namespace miner {
namespace {

// As a process that is blocked in a read, and never looks at its token.
void BeDeafTo(int number, const std::filesystem::path& target) {
  std::signal(number, SIG_DFL);
  static_cast<void>(WatchSignals());
  const Draft draft = Unwrap(Draft::Of(target));
  std::raise(number);
  while (true) pause();
}

TEST(DraftDeathTest, GoesWithAProcessThatASignalEnds) {
  for (const int number : {SIGINT, SIGTERM}) {
    const TempFolder folder;
    EXPECT_EXIT(BeDeafTo(number, folder.path() / "target"), testing::KilledBySignal(number), "");
    EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
  }
}

void WritePastTheSizeLimit(const std::filesystem::path& target) {
  static_cast<void>(WatchSignals());
  const rlimit limit{1000, 1000};
  setrlimit(RLIMIT_FSIZE, &limit);
  const std::vector<std::byte> bytes(2000);
  const bool is_refused = IsDiskFull(Unwrap(Draft::Of(target)).file()->WriteAt(0, bytes));
  std::_Exit(is_refused ? 0 : 1);
}

TEST(DraftDeathTest, PastTheLimitOnAFilesSizeIsAnError) {
  const TempFolder folder;
  EXPECT_EXIT(WritePastTheSizeLimit(folder.path() / "target"), testing::ExitedWithCode(0), "");
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

void RunWhereNoThreadStarts() {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, std::size_t{1} << 60);
  pthread_setattr_default_np(&attributes);
  static_cast<void>(WatchSignals());
  const absl::Status status = RunOnThreads(8, [] {
    std::atomic<int> done = 0;
    RunTasks(100, WhileWaiting::kOwnTasks, [&](std::size_t /*task*/) { ++done; });
    return ThreadCount() == 1 && done == 100 ? absl::OkStatus() : absl::UnknownError("");
  });
  std::_Exit(status.ok() ? 0 : 1);
}

TEST(ThreadsDeathTest, ThatCannotBeStartedAreDoneWithout) {
  EXPECT_EXIT(RunWhereNoThreadStarts(), testing::ExitedWithCode(0), "");
}

void ThrowOnAThread() {
  static_cast<void>(WatchSignals());
  std::thread([] { throw std::runtime_error("no more threads"); }).join();
}

TEST(ThreadsDeathTest, ThatThrowEndTheProgramWithAMessage) {
  EXPECT_EXIT(ThrowOnAThread(), testing::ExitedWithCode(1), "miner: no more threads");
}

}  // namespace
}  // namespace miner
