#include "platform/files/paths.h"

#include <gtest/gtest.h>

#include <fstream>
#include <thread>

#include "platform/files/draft.h"
#include "platform/files/output_path.h"
#include "tests/support/status.h"
#include "tests/support/temp_folder.h"

namespace miner {
namespace {

// Holds a file as a virus scanner would: others may read it, but not rename or remove it.
std::jthread ScanForAWhile(const std::filesystem::path& path) {
  return std::jthread(
      [held = std::ifstream(path)] { std::this_thread::sleep_for(std::chrono::seconds(3)); });
}

TEST(AbsolutePath, KeepsTheServerOfAShare) {
  EXPECT_EQ(AbsolutePath(R"(\\nas\share\a\..\x)").string(), R"(\\nas\share\x)");
  EXPECT_EQ(AbsolutePath("//nas/share/x").string(), R"(\\nas\share\x)");
  EXPECT_EQ(AbsolutePath("x"), std::filesystem::current_path() / "x");
  EXPECT_TRUE(IsStream(R"(\\.\pipe\x)"));
}

TEST(HeldFile, IsReplacedOnceItIsLetGo) {
  TempFolder folder;
  const std::string path = folder.Write("study.pgn", "old");
  const std::jthread scanner = ScanForAWhile(path);
  EXPECT_OK(WriteWholeFile(path, "new"));
  EXPECT_EQ(folder.Read("study.pgn"), "new");
}

TEST(HeldFile, IsRemovedOnceItIsLetGo) {
  TempFolder folder;
  const std::string path = folder.Write("table", "old");
  const std::jthread scanner = ScanForAWhile(path);
  EXPECT_OK(RemoveFile(path));
  EXPECT_FALSE(std::filesystem::exists(path));
}

TEST(HeldFile, GoesWithItsTemporaryFolder) {
  TempFolder folder;
  std::jthread scanner;
  {
    const TemporaryPath inner(folder.path() / "inner");
    ASSERT_OK(inner.MakePrivateFolder());
    scanner = ScanForAWhile(folder.Write("inner/page.html", "text"));
  }
  EXPECT_FALSE(std::filesystem::exists(folder.path() / "inner"));
}

TEST(HeldFile, ThatIsNeverLetGoIsNamedAsSuchAndAFolderIsNot) {
  TempFolder folder;
  const std::string path = folder.Write("list.csv", "old");
  const std::ifstream held(path);
  EXPECT_TRUE(
      Contains(std::string(WriteWholeFile(path, "new").message()), "another program has it open"));
  EXPECT_EQ(folder.Read("list.csv"), "old");
  EXPECT_EQ(ErrorNumberOf(RemoveFile(folder.path())), EACCES);
}

}  // namespace
}  // namespace miner
