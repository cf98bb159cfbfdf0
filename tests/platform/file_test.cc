#include "platform/files/file.h"

#include <gtest/gtest.h>

#include <array>

#include "tests/support/temp_folder.h"
#include "tests/support/unwrap.h"

namespace miner {
namespace {

TEST(File, IsLockedWhileItsMakerHasItOpenAndYetCanBeRead) {
  const TempFolder folder;
  const std::filesystem::path path = folder.path() / "этюды 1" / "new";
  std::array<std::byte, 3> bytes = {std::byte{'\n'}, std::byte{0x1A}, std::byte{0}};
  {
    const File made = Unwrap(File::Create(path));
    ASSERT_TRUE(made.WriteAt(5, bytes).ok());
    const File reader = Unwrap(File::Open(path));
    EXPECT_TRUE(reader.IsLocked());
    EXPECT_FALSE(File::TryLock(path).has_value());
    std::array<std::byte, 3> read{};
    EXPECT_TRUE(reader.ReadAt(5, read).ok());
    EXPECT_EQ(read, bytes);
    EXPECT_TRUE(absl::IsDataLoss(reader.ReadAt(6, read)));
  }
  EXPECT_FALSE(Unwrap(File::Open(path)).IsLocked());
  EXPECT_EQ(ErrorNumberOf(File::Create(path).status()), EEXIST);
}

TEST(Path, ReadsAndGivesStringsAsUtf8) {
  const std::filesystem::path path = std::string("Réti 将🙂");
  EXPECT_TRUE(path == std::filesystem::path(u8"Réti 将🙂"));
  EXPECT_EQ(path.string(), "Réti 将🙂");
}

TEST(File, ThatIsMissingIsNotFound) {
  const TempFolder folder;
  EXPECT_TRUE(absl::IsNotFound(File::Open(folder.path() / "none" / "none").status()));
  EXPECT_TRUE(absl::IsNotFound(ListFolder(folder.path() / "none").status()));
  EXPECT_TRUE(RemoveFile(folder.path() / "none").ok());
}

TEST(File, ForScratchLeavesNothing) {
  const TempFolder folder;
  const std::array<std::byte, 1> bytes{};
  EXPECT_TRUE(Unwrap(File::CreateScratch(folder.path())).WriteAt(0, bytes).ok());
  EXPECT_TRUE(Unwrap(ListFolder(folder.path())).empty());
}

}  // namespace
}  // namespace miner
