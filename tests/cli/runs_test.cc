#include <gmock/gmock.h>

#include <filesystem>

#include "platform/sqlite/database.h"
#include "tests/cli/program.h"
#include "tests/support/status.h"

namespace miner {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

class SavedRunTest : public ::testing::TestWithParam<const char*> {};

TEST_P(SavedRunTest, IsShownAgainByteForByteWithoutTables) {
  Program program;
  const ProgramRun run =
      program.Shell(std::string("set -e; miner family ") + GetParam() +
                    " --json --pgn a.pgn --csv a.csv --html a.html > a.json; rm -r data/tables;"
                    "miner report 1 --json --pgn b.pgn --csv b.csv --html b.html > b.json;"
                    "for format in json pgn csv html; do cmp a.$format b.$format; done;"
                    "grep -q king_maps.:..white b.html; test ! -e data/tables");
  EXPECT_EQ(run.exit_code, 0) << run.out << run.err;
}

INSTANTIATE_TEST_SUITE_P(
    Families, SavedRunTest,
    ::testing::Values("KPK --pool 60 --keep-cooked --no-group --fix wP=b2-c4",
                      "KPKP --pawns-files b:b --no-passed-pawns --to-move black --top 5 --rank dtz",
                      "KPKP --pawns-files a:c --goal draw --pool 10 --top 1 --no-check",
                      "KPK --rank solution --pool 40 --rules stalemate-half --novel"));

TEST(ReportTest, LeavesOutWhatWouldNeedSolvingUnlessAskedToSolve) {
  Program program;
  program.Output({"family", "KPK", "--pool", "50"});
  ASSERT_EQ(program.Shell("rm -r data/tables").exit_code, 0);
  const ProgramRun bare = program.Run({"report", "last", "--pgn", "-"});
  EXPECT_EQ(bare.exit_code, 0);
  EXPECT_THAT(bare.err, HasSubstr("--solve adds them"));
  EXPECT_THAT(bare.out, HasSubstr("Candidate 1"));
  EXPECT_EQ(program.Shell("test -e data/tables").exit_code, 1);
  EXPECT_EQ(program.Output({"report", "1", "--solve", "--pgn", "-"}),
            program.Output({"family", "KPK", "--pool", "50", "--pgn", "-"}));
}

TEST(ReportTest, ComparesAfreshWithTheCorpus) {
  Program program;
  program.Output({"family", "KPK", "--pool", "50", "--top", "1", "--pgn", "best.pgn"});
  EXPECT_THAT(program.Output({"report", "1", "--json"}), Not(HasSubstr("known-study")));
  program.Output({"corpus", "import", "best.pgn"});
  EXPECT_THAT(program.Output({"report", "1", "--json"}), HasSubstr("known-study"));
  EXPECT_THAT(program.Output({"report", "1", "--json", "--novel"}), Not(HasSubstr("known-study")));
}

TEST(ReportTest, RefusesOneFileForTwoFormats) {
  const ProgramRun run = Program().Run({"family", "KPK", "--pgn", "a", "--html", "./a"});
  EXPECT_EQ(run.exit_code, 2);
  EXPECT_THAT(run.err, HasSubstr("two formats"));
}

TEST(ReportTest, NamesADamagedRunWhichCanStillBeRemoved) {
  for (const char* const damage :
       {"UPDATE runs SET head = '{}'",
        "UPDATE candidates SET play = replace(play, '\"line\":[[\"', '\"line\":[[\"x')",
        "UPDATE candidates SET study = 'x'", "DELETE FROM candidates WHERE rank = 1"}) {
    Program program;
    program.Output({"family", "KPK", "--pool", "50"});
    ASSERT_OK(Unwrap(Database::Open(program.folder().path() / "data/runs.sqlite")).Run(damage));
    const ProgramRun run = program.Run({"report", "1"});
    EXPECT_EQ(run.exit_code, 1) << damage;
    EXPECT_THAT(run.err, HasSubstr("run 1 is damaged"));
    EXPECT_EQ(program.Output({"runs", "remove", "1"}), "Removed 1 run.\n");
  }
}

TEST(RunsTest, AreListedShownAndRemovedAllOrNone) {
  Program program;
  EXPECT_THAT(program.Output({"runs"}), HasSubstr("no saved run"));
  program.Output({"family", "KPK", "--pool", "10", "--top", "2"});
  program.Output({"family", "KPK", "--pool", "11", "--no-save"});
  program.Output({"family", "KPK", "--pool", "12"});
  EXPECT_THAT(program.Output({"runs"}), Not(HasSubstr("--pool 11")));
  EXPECT_THAT(program.Output({"runs", "show", "1"}), HasSubstr("--pool 10 --top 2"));
  EXPECT_THAT(program.Output({"runs", "show", "last", "--json"}), HasSubstr("\"version\": \""));
  EXPECT_EQ(program.Run({"runs", "remove", "2", "7"}).exit_code, 2);
  EXPECT_EQ(program.Output({"runs", "remove", "2", "last"}), "Removed 1 run.\n");
  EXPECT_THAT(program.Run({"family", "KPK", "--pool", "10"}).err, HasSubstr("Saved as run 3"));
}

TEST(RunsTest, APipeThatClosesEarlyCostsNeitherFileNorRun) {
  const ProgramRun run = Program().Shell(
      "miner family KPK --json --csv a.csv | true; test -s a.csv && miner runs show 1");
  EXPECT_EQ(run.exit_code, 0) << run.err;
}

TEST(RunsTest, AnUnreadableFileOfRunsCostsNoResult) {
  const ProgramRun run =
      Program().Shell("mkdir -p data; seq 1000 > data/runs.sqlite; miner family KPK --pool 10");
  EXPECT_EQ(run.exit_code, 0);
  EXPECT_THAT(run.err, HasSubstr("the run is not saved"));
}

}  // namespace
}  // namespace miner
