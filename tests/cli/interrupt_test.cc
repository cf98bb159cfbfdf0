#include "platform/sqlite/database.h"
#include "tests/cli/program.h"
#include "tests/support/status.h"

namespace miner {
namespace {

struct CtrlC : testing::Test {
  // Sends it as soon as `ready`, a shell command, succeeds.
  void Interrupt(const std::string& arguments, const std::string& ready) {
    const ProgramRun run = program.Shell(
        "sh -c '(until " + ready + "; do kill -0 $$ || exit; sleep 0.01; done; kill -INT $$; " +
        "while kill -0 $$; do sleep 0.01; done) 2>/dev/null & exec env --default-signal=INT "
        "miner " +
        arguments + " 2>errors'");
    EXPECT_EQ(run.exit_code, 130) << program.folder().Read("errors");
    EXPECT_EQ(program.Shell("find . -name '*.part'").out, "");
  }

  Program program;
};

TEST_F(CtrlC, EndsASolveAndLeavesASoundStoreWithoutDrafts) {
  Interrupt("solve KRPKR --metric dtm --threads 1", "find data -name \"*.part\" | grep -q .");
  EXPECT_EQ(program.Run({"tables", "verify", "--sample", "10"}).exit_code, 0);
}

TEST_F(CtrlC, EndsAnImportThatWaitsForItsInputAndKeepsNoneOfIt) {
  program.Shell("mkfifo pipe");
  Interrupt("corpus import pipe", "exec 3>pipe && echo Ka1 Rb2 - Kh8 >&3");
  EXPECT_EQ(program.Output({"corpus", "list", "--from", "pipe"}), "No entry matches.\n");
}

TEST_F(CtrlC, EndsTheWaitForALockAndLeavesTheOldOutput) {
  program.Output({"corpus", "remove", "1"});
  program.folder().Write("all.pgn", "old");
  Database holder = Unwrap(Database::Open(program.folder().path() / "data/corpus.sqlite"));
  ASSERT_OK(holder.Run("PRAGMA locking_mode = EXCLUSIVE"));
  ASSERT_OK(holder.Run("BEGIN EXCLUSIVE"));
  Interrupt("corpus export --pgn all.pgn", "grep -q corpus.sqlite errors");
  EXPECT_EQ(program.folder().Read("all.pgn"), "old");
}

}  // namespace
}  // namespace miner
