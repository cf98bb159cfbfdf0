// probe, solve and tables, as a user runs them.
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "tests/cli/program.h"
#include "tests/support/status.h"

namespace miner {
namespace {

nlohmann::json JsonAnswer(Program& program, std::vector<std::string> arguments,
                          std::string_view input = "") {
  arguments.emplace_back("--json");
  return nlohmann::json::parse(program.Output(arguments, input));
}

TEST(ProbeCommand, ListsEveryMoveBestFirstAndMarksTheOnlyMove) {
  Program program;
  const auto answer =
      JsonAnswer(program, {"probe", "8/2p5/6K1/8/8/5k2/P7/8 w", "--dtm", "--pgn", "line.pgn"});
  EXPECT_EQ(answer["result"], "win");
  EXPECT_EQ(answer["dtz"], 9);
  EXPECT_EQ(answer["dtm"], answer["line"].size());
  EXPECT_EQ(answer["moves"].size(), 10);
  EXPECT_EQ(answer["moves"][0]["san"], "Kf5");
  EXPECT_EQ(answer["moves"][0]["dtz"], 9);
  EXPECT_NE(answer["moves"][1]["result"], "win");
  EXPECT_TRUE(Contains(program.folder().Read("line.pgn"), "Kf5 $1"));
  EXPECT_TRUE(Contains(program.Output({"probe", "Kg6 Pa2 - Kf3 Pc7"}), "1.Kf5!"));
}

TEST(ProbeCommand, SaysWhichRuleAnAnswerUses) {
  Program program;
  const std::string fen = "8/8/8/4k3/8/8/8/KR6 w - - 90 60";
  EXPECT_TRUE(Contains(program.Output({"probe", fen}), "no 50-move rule"));
  const auto answer = JsonAnswer(program, {"probe", fen, "--rules", "fifty-move"});
  EXPECT_EQ(answer["result"], "draw");
  EXPECT_EQ(answer["outcome"], "cursed win");
  EXPECT_EQ(answer["dtz"], 29);
  EXPECT_EQ(program.Run({"probe", fen, "--rules", "fifty-move", "--dtm"}).exit_code, 2);
}

TEST(ProbeCommand, AnswersTheGoodLinesOfAFileAndNamesTheBad) {
  Program program;
  const ProgramRun run = program.Run({"probe", "-", "--json"},
                                     "\xEF\xBB\xBF"
                                     "8/8/8/4k3/8/8/8/KR6 w\r\n8/8/8/8/8/8/8/Kk6 "
                                     "w\r\n\r\n8/8/8/4k3/8/8/8/KB6 b - - id \"x\";\r\n");
  EXPECT_EQ(run.exit_code, 2);
  EXPECT_TRUE(Contains(run.err, ":2: illegal position: the kings stand side by side"));
  const auto answers = nlohmann::json::parse(run.out)["positions"];
  ASSERT_EQ(answers.size(), 2);
  EXPECT_EQ(answers[0]["dtz"], 29);
  EXPECT_EQ(answers[1]["result"], "draw");
}

TEST(ProbeCommand, DoesNotStartOnHoursOfWorkUnasked) {
  const ProgramRun run = Program().Run({"probe", "Kg1 Ra1 Pb2 - Kg8 Ra8 Pg7", "--dtm"});
  EXPECT_EQ(run.exit_code, 2);
  EXPECT_TRUE(Contains(run.err, "--no-limit"));
}

TEST(TablesCommand, ListsVerifiesAndPrunesWhatSolveStored) {
  Program program;
  EXPECT_EQ(JsonAnswer(program, {"solve", "KPK"})["solved_slices"], 29);
  EXPECT_EQ(JsonAnswer(program, {"solve", "KKP"})["solved_slices"], 0);
  EXPECT_EQ(JsonAnswer(program, {"tables", "KPK"})["tables"][0]["slices"], 24);
  // The 163,328 and 168,024 legal positions of KPK, less their mirror images.
  EXPECT_EQ(JsonAnswer(program, {"tables", "verify", "KPK"})["positions"], (163'328 + 168'024) / 2);
  EXPECT_EQ(JsonAnswer(program, {"tables", "prune"})["removed_files"], 0);
  program.Output({"tables", "prune", "--metric", "result"});
  EXPECT_EQ(JsonAnswer(program, {"tables", "list"})["tables"].size(), 1);
}

TEST(TablesCommand, VerifyFailsOnADamagedFile) {
  Program program;
  program.Output({"solve", "KRK"});
  const ProgramRun run =
      program.Shell("truncate -s -1 data/tables/codex/KRvK/*.pack && miner tables verify");
  EXPECT_EQ(run.exit_code, 1);
  EXPECT_TRUE(Contains(run.out, "1 unusable file"));
}

TEST(SolveCommand, ResumesAfterBeingKilled) {
  Program program;

  program.Shell(
      "miner solve KRPKR --metric result --threads 1 & "
      "while kill -0 $! && ! ls data/tables/*/*/*.pack; do sleep 0.02; done; kill -9 $!; wait");
  const auto rest = JsonAnswer(program, {"solve", "KRPKR", "--metric", "result"});
  EXPECT_GT(rest["solved_slices"], 0);
  EXPECT_LT(rest["solved_slices"], rest["slices"]);
  program.Output({"tables", "prune"});
  EXPECT_EQ(program.Shell("find data -name '*.part' -size +0").out, "");
}

TEST(SolveCommand, SaysThatTheDiskIsFullAndLeavesNoBadFile) {
  Program program;
  const ProgramRun run = program.Shell("trap '' XFSZ; ulimit -f 40; miner solve KQKR");
  EXPECT_EQ(run.exit_code, 1);
  EXPECT_TRUE(Contains(run.err, "limit on a file's size; raise"));
  EXPECT_EQ(JsonAnswer(program, {"tables", "verify", "--sample", "100"})["wrong_values"], 0);
}

}  // namespace
}  // namespace miner
