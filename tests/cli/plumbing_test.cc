#include <filesystem>
#include <sstream>

#include "cli/commands/command.h"
#include "cli/output/output_file.h"
#include "tests/cli/program.h"
#include "tests/support/status.h"

namespace miner {
namespace {

TEST(OutputFile, LeavesTheOldFileWhenWritingFails) {
  TempFolder folder;
  const std::string path = folder.Write("out", "old");
  const auto fail_halfway = [](std::ostream& out) {
    out << "half";
    return absl::InvalidArgumentError("stop");
  };
  EXPECT_TRUE(FailsWith(WriteOutputFile(path, fail_halfway), "stop"));
  EXPECT_EQ(folder.Read("out"), "old");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST(OutputFile, WritesThroughALink) {
  TempFolder folder;
  std::filesystem::create_symlink(folder.Write("real", "old"), folder.PathOf("link"));
  ASSERT_OK(WriteOutputFile(folder.PathOf("link"), "new"));
  EXPECT_EQ(folder.Read("real"), "new");
}

TEST(OutputFile, NamesTheCauseOfAFailure) {
  EXPECT_TRUE(FailsWith(CheckOutputPath(TempFolder().path()), "Is a directory"));
  EXPECT_TRUE(
      FailsWith(WriteOutputFile("/dev/full", "x"), "No space", absl::StatusCode::kUnavailable));
}

TEST(ProgressBar, IsQuietAtFirstAndThenTellsTheTimeLeft) {
  for (const bool is_terminal : {false, true}) {
    std::ostringstream out;
    ProgressBar::Clock::time_point now;
    ProgressBar bar(out, is_terminal, [&] { return now; });
    bar.Advance("solving", 0);
    EXPECT_EQ(out.str(), "");
    now += std::chrono::seconds(10);
    bar.Advance("solving", 0.25);
    bar.Advance("solving", 0.26);
    bar.Warn("careful");
    EXPECT_EQ(out.str(), is_terminal ? "\r[#####...............] solving: 25%, 30 s left\x1B[K"
                                       "\r\x1B[Kwarning: careful\n"
                                     : "solving: 25%, 30 s left\nwarning: careful\n");
  }
}

TEST(ProgressBar, TimesAnInterruptedTaskFromWhereItGoesOn) {
  std::ostringstream out;
  ProgressBar::Clock::time_point now;
  ProgressBar bar(out, /*is_terminal=*/false, [&] { return now; });
  bar.Advance("asking the engine", 0);
  bar.Advance("composing", 0.5);
  now += std::chrono::seconds(10);
  bar.Advance("composing", 0.625);
  EXPECT_EQ(out.str(), "composing: 62%, 30 s left\n");
}

TEST(Commands, EachHasAnExampleOfItselfInItsHelp) {
  Program program;
  for (const std::unique_ptr<Command>& command : AllCommands()) {
    const std::string name = "miner " + command->Help().name;
    EXPECT_TRUE(Contains(program.Shell(name + " --help").out, "Example:\n  " + name));
  }
}

}  // namespace
}  // namespace miner
