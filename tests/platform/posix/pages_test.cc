// Memory that a job has freed goes back to the system, whichever thread it ran on.
#include "platform/memory/pages.h"

#include <gtest/gtest.h>
#include <unistd.h>

#include <fstream>
#include <string>
#include <thread>
#include <vector>

namespace miner {
namespace {

#if defined(__GLIBC__) && defined(__x86_64__) && !defined(__SANITIZE_ADDRESS__) && \
    !defined(__SANITIZE_THREAD__)
std::int64_t ResidentBytes() {
  std::int64_t pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> pages;
  return pages * sysconf(_SC_PAGE_SIZE);
}

TEST(ReturnFreedMemory, GivesBackWhatLiesBetweenThingsThatAreKept) {
  constexpr std::int64_t kBytes = std::int64_t{64} << 20;
  constexpr std::size_t kPieces = 1024;
  const std::int64_t before = ResidentBytes();
  std::vector<std::string> kept;
  std::jthread([&kept] {
    std::vector<std::string> freed;
    for (std::size_t piece = 0; piece < kPieces; ++piece) {
      freed.emplace_back(kBytes / kPieces, 'x');
      kept.emplace_back(2000, 'x');
    }
  }).join();
  ASSERT_GT(ResidentBytes() - before, kBytes / 2);
  ReturnFreedMemory();
  EXPECT_LT(ResidentBytes() - before, kBytes / 4);
}
#endif

}  // namespace
}  // namespace miner
