// No command replaces what it reads, and what a user keeps is his alone.
#include <filesystem>

#include "tests/cli/program.h"
#include "tests/support/status.h"

namespace miner {
namespace {

constexpr const char* kOwnStudy = "[White \"Doe\"]\n[FEN \"Kh3 Pc3 - Kh6\"]\n\n1.Kh4 1-0\n";

struct PrivateWork : testing::Test {
  void ExpectRefused(const std::string& command, const char* lost) {
    const ProgramRun run = program.Shell("miner " + command);
    EXPECT_EQ(run.exit_code, 2) << command;
    EXPECT_TRUE(Contains(run.err, std::string("would replace ") + lost)) << command << run.err;
  }

  Program program;
};

TEST_F(PrivateWork, NoCommandWritesOverItsInput) {
  program.folder().Write("a.pgn", kOwnStudy);
  for (const std::string command :
       {"check a.pgn --anonymize --pgn", "check a.pgn --html", "neighbours a.pgn --pgn",
        "introduce a.pgn --pgn", "probe a.pgn --pgn", "family --like a.pgn --pgn",
        "family --like a.pgn --csv", "family --like a.pgn --html", "stats --like a.pgn --html",
        "compare --like a.pgn --html", "zugzwangs --like a.pgn --pgn",
        "corpus search --position a.pgn --html", "corpus export --position a.pgn --pgn",
        "check 'Kh3 Pc3 - Kh6' --engine a.pgn --pgn"}) {
    ExpectRefused(command + " a.pgn", "the input, a.pgn");
  }
  EXPECT_EQ(program.folder().Read("a.pgn"), kOwnStudy);
}

TEST_F(PrivateWork, AnInputIsKnownUnderAnyName) {
  program.folder().Write("a.pgn", kOwnStudy);
  ASSERT_EQ(program.Shell("ln -s a.pgn soft; ln a.pgn hard; ln -s . here; mkdir sub").exit_code, 0);
  for (const std::string name :
       {"./a.pgn", "soft", "hard", "here/a.pgn", "sub/../soft", "$PWD/a.pgn"}) {
    ExpectRefused("check a.pgn --pgn " + name, "the input");
    ExpectRefused("check --pgn=a.pgn " + name, "the input");
  }
  ExpectRefused("check - --pgn soft < a.pgn", "the file on standard input");
  ExpectRefused("check /dev/stdin --pgn a.pgn < a.pgn", "the input");
  EXPECT_EQ(program.folder().Read("a.pgn"), kOwnStudy);
  // Another file with the same contents is no input.
  EXPECT_EQ(program
                .Shell("cp a.pgn b.pgn; miner probe - --pgn b.pgn < /dev/null; "
                       "miner probe a.pgn --pgn b.pgn")
                .exit_code,
            0);
  EXPECT_NE(program.folder().Read("b.pgn"), kOwnStudy);
}

TEST_F(PrivateWork, NoOutputReplacesADatabaseOrATable) {
  program.Output({"family", "KPK", "--pool", "5"});
  ASSERT_EQ(program.Shell("ln -s data/runs.sqlite runs").exit_code, 0);
  ExpectRefused("report last --pgn runs", "miner's own");
  ExpectRefused("corpus export --pgn data/corpus.sqlite", "miner's own");
  ExpectRefused("report last --csv data/library.sqlite", "miner's own");
  ExpectRefused("report last --html \"$(find data -name '*.pack' | head -1)\"", "a file of tables");
  EXPECT_TRUE(Contains(program.Output({"runs"}), "KPvK"));
}

TEST_F(PrivateWork, DatabasesAreTheirOwnersAloneWhetherNewOrOld) {
  program.folder().Write("a.pgn", kOwnStudy);
  const std::string modes = "; stat -c %a data/*.sqlite | xargs";
  EXPECT_EQ(
      program
          .Shell("umask 0; miner family KPK --pool 5 >out; miner corpus import a.pgn >out" + modes)
          .out,
      "600 600\n");
  // Any command sees to all four.
  EXPECT_EQ(program
                .Shell("cd data; touch library.sqlite opinions.sqlite; chmod 644 *.sqlite; cd ..;"
                       "miner tables list >out" +
                       modes)
                .out,
            "600 600 600 600\n");
}

}  // namespace
}  // namespace miner
