#include <gmock/gmock.h>

#include "cli/commands/command.h"
#include "tests/cli/program.h"

namespace miner {
namespace {

TEST(ManualTest, TheCheckedInReferenceIsCurrent) {
  const ProgramRun run =
      Program().Shell("miner manual | diff '" MINER_SOURCE_DIR "/docs/commands.md' -");
  EXPECT_EQ(run.exit_code, 0) << run.out << "Run: scripts/run manual > docs/commands.md";
}

TEST(ManualTest, EveryCommandHasAnExampleOfItselfThatSaysWhatItDoes) {
  for (const std::unique_ptr<Command>& command : AllCommands()) {
    const CommandHelp help = command->Help();
    EXPECT_THAT(help.example, ::testing::ContainsRegex("miner " + help.name + ".*\n.+\\."));
  }
}

// `words` follow "miner", and the cursor is at the end of the last.
std::string Completions(const std::string& words) {
  return Program()
      .Shell("bash", "source <(miner manual --format bash); COMP_WORDS=(miner " + words +
                         "); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _miner; echo ${COMPREPLY[*]}")
      .out;
}

TEST(ManualTest, BashCompletesCommandsOptionsAndChoices) {
  EXPECT_EQ(Completions("fam"), "family\n");
  EXPECT_EQ(Completions("runs ''"), "list show remove\n");
  EXPECT_EQ(Completions("corpus search --ht"), "--html\n");
  EXPECT_EQ(Completions("family KPK --goal ''"), "win draw\n");
  EXPECT_EQ(Completions("family --html ''"), "\n");  // So bash offers files.
}

}  // namespace
}  // namespace miner
