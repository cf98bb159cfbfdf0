#include "platform/processes/child_process.h"

#include <gtest/gtest.h>

#include "tests/support/status.h"
#include "tests/support/temp_folder.h"

namespace miner {
namespace {

using std::chrono_literals::operator""ms;

absl::StatusOr<std::string> NextLine(ChildProcess& child) {
  while (true) {
    const auto line = child.ReadLine(100ms);
    if (!line.ok()) return line.status();
    if (const std::optional<std::string>& text = *line) return *text;
  }
}

TEST(ChildProcess, AnswersLineByLineFromAFolderOfAnyName) {
  const TempFolder folder;
  const std::filesystem::path copy = folder.path() / "Попугай 2.exe";
  std::filesystem::copy_file(MINER_PARROT, copy);
  EXPECT_EQ(FindProgram(copy), copy);
  const auto child = Unwrap(ChildProcess::Start(copy));
  EXPECT_EQ(Unwrap(child->ReadLine(10ms)), std::nullopt);
  for (const std::string line : {"one", "", "Réti"}) {
    ASSERT_TRUE(child->WriteLine(line).ok());
    EXPECT_EQ(Unwrap(NextLine(*child)), line);
  }
}

TEST(ChildProcess, SaysHowItEnded) {
  for (const auto& [order, ending] : {std::pair("go", "exit code 3"), {"crash", "crashed with"}}) {
    const auto child = Unwrap(ChildProcess::Start(MINER_PARROT));
    ASSERT_TRUE(child->WriteLine(order).ok());
    absl::Status status;
    while (status.ok()) status = NextLine(*child).status();  // Wine has a word to say.
    EXPECT_TRUE(FailsWith(status, ending, absl::StatusCode::kUnavailable));
  }
}

TEST(ChildProcess, ThatReadsNothingHoldsUpNoWriter) {
  const auto child = Unwrap(ChildProcess::Start(MINER_PARROT));
  absl::Status status = child->WriteLine("deaf");
  while (status.ok()) status = child->WriteLine(std::string(1000, 'x'));
  EXPECT_EQ(status.message(), "does not read its input");
}

TEST(ChildProcess, CannotBeATextFile) {
  TempFolder folder;
  EXPECT_TRUE(FailsWith(ChildProcess::Start(folder.Write("notes.exe", "text")), "cannot be started",
                        absl::StatusCode::kUnavailable));
}

}  // namespace
}  // namespace miner
