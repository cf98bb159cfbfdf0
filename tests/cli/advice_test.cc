#include "cli/output/advice.h"

#include "platform/files/file.h"
#include "solver/values/refusal.h"
#include "tests/cli/program.h"
#include "tests/support/status.h"

namespace miner {
namespace {

TEST(Advice, GivesEachRefusalItsOwnRemedyAndNoOther) {
  const std::vector<Option> options = {{{"--budget", "N", "", nullptr}}};
  const std::vector<std::pair<Refusal, std::string>> remedies = {
      {{Refusal::Cause::kBeyondSolver}, "no option lifts"},
      {{Refusal::Cause::kOverBudget, 5000, 100}, "--budget 5000"},
      {{Refusal::Cause::kTooLittleMemory, (3 << 20) + 1, 100}, "--memory 4M"},
      {{Refusal::Cause::kDiskFull, 5000, 100}, "--data-dir"}};
  for (const auto& [refusal, own] : remedies) {
    const std::string text = WithAdvice(Refuse(refusal, "refused"), options, "data");
    EXPECT_TRUE(text.starts_with("refused; "));
    for (const auto& [other, remedy] : remedies) {
      EXPECT_EQ(text.find(remedy) != std::string::npos, remedy == own) << text;
    }
  }
  EXPECT_EQ(WithAdvice(absl::InvalidArgumentError("bad"), options, "data"), "bad");
}

TEST(Advice, OnAnotherDataFolderIsOnlyForAFileInIt) {
  const auto advice = [](const char* file, int error) {
    return WithAdvice(FileError("create", file, error), {}, "data");
  };
  EXPECT_TRUE(advice("data/tables/a", EROFS).ends_with("; choose another --data-dir"));
  EXPECT_FALSE(advice("data/tables/a", EIO).ends_with("--data-dir"));
  EXPECT_FALSE(advice("data.pgn", EACCES).ends_with("--data-dir"));
}

TEST(Advice, OnMemoryIsEnoughToSucceed) {
  for (const std::string command : {"miner probe 'Ka1 Rb2 - Kh8 Ng8' ", "miner solve KRKN "}) {
    Program program;
    const ProgramRun refused = program.Shell(command + "--memory 1M");
    ASSERT_EQ(refused.exit_code, 2);
    EXPECT_FALSE(Contains(refused.err, ".;"));
    const std::size_t from = refused.err.rfind("--memory ");
    const std::string option = refused.err.substr(from, refused.err.rfind(" or more") - from);
    EXPECT_EQ(program.Shell(command + option).exit_code, 0) << option;
  }
}

TEST(Advice, OnHoursOfSolvingIsTheSameInEveryCommandThatStartsFromAPosition) {
  Program program;
  const std::string position = "4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w";
  for (const char* const command : {"probe", "neighbours", "introduce"}) {
    // Under these rules no bounds step in.
    const ProgramRun run = program.Run({command, position, "--rules", "null-move"});
    EXPECT_EQ(run.exit_code, 2) << command;
    EXPECT_TRUE(Contains(run.err, "--no-limit solves them all the same")) << command;
    // Without the limit, the next obstacle is met.
    const ProgramRun unlimited =
        program.Run({command, position, "--rules", "null-move", "--no-limit", "--memory", "1M"});
    EXPECT_EQ(unlimited.exit_code, 2) << command;
    EXPECT_EQ(unlimited.err.find("--no-limit"), std::string::npos) << unlimited.err;
  }
}

}  // namespace
}  // namespace miner
