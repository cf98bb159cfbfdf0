// --syzygy and SYZYGY_PATH. A tiny --memory or --budget puts four men as far out of reach as seven.
#include "tests/support/syzygy.h"

#include <nlohmann/json.hpp>

#include "tests/cli/program.h"
#include "tests/support/status.h"

namespace miner {
namespace {

constexpr const char* kRookAgainstPawn = "8/8/2P5/3r4/1K6/8/8/k7 w";
constexpr const char* kPawnRace = "8/2p5/6K1/8/8/5k2/P7/8 w";

class SyzygyCommands : public WithSyzygyFiles {
 protected:
  static nlohmann::json JsonOf(Program& program, std::vector<std::string> words) {
    words.emplace_back("--json");
    return nlohmann::json::parse(program.Output(words));
  }

  nlohmann::json JsonWithFiles(std::vector<std::string> words) {
    words.insert(words.end(), {"--syzygy", RealFolder()});
    return JsonOf(program_, words);
  }

  // With results alone.
  nlohmann::json Judged(const std::string& fen, const std::string& result,
                        const std::string& line) {
    program_.folder().Write("study.pgn", "[Result \"" + result + "\"]\n[FEN \"" + fen +
                                             " - - 0 1\"]\n\n" + line + " " + result + "\n");
    return JsonWithFiles({"check", "study.pgn", "--budget", "1"})["studies"][0];
  }

  Program program_;
};

TEST(SyzygyOption, AFolderWithoutTablesIsBadInputToEveryCommand) {
  Program program;
  for (const std::string command :
       {"probe 'Ka1 Qb2 - Kh7'", "check 'Ka1 Qb2 - Kh7'", "family KPK"}) {
    const ProgramRun empty = program.Shell("miner " + command + " --syzygy .");
    EXPECT_EQ(empty.exit_code, 2);
    EXPECT_TRUE(Contains(empty.err, "--syzygy: . holds no Syzygy tables"));
    const ProgramRun missing = program.Shell("SYZYGY_PATH=:gone miner " + command);
    EXPECT_EQ(missing.exit_code, 2);
    EXPECT_TRUE(Contains(missing.err, "SYZYGY_PATH: cannot read the Syzygy folder gone"));
  }
}

TEST(SyzygyOption, AnEmptyFlagOrOtherRulesSetTheFilesAside) {
  Program program;
  const std::string probe = "SYZYGY_PATH=gone miner probe 'Ka1 Qb2 - Kh7' ";
  EXPECT_EQ(program.Shell(probe + "--syzygy ''").exit_code, 0);
  const ProgramRun run = program.Shell(probe + "--rules fifty-move");
  EXPECT_EQ(run.exit_code, 0);
  EXPECT_EQ(run.err, "warning: Syzygy files are not used under --rules fifty-move\n");
}

TEST(SyzygyOption, AnEstimateCountsTheCutPlan) {
  Program program;
  WriteMockSyzygyFiles(program.folder(), 6);
  const std::string json = program.Output(
      {"family", "KPPKPP", "--pawns-files", "ab", "--estimate", "--json", "--syzygy", "."});
  const nlohmann::json estimate = nlohmann::json::parse(json);
  EXPECT_GT(estimate["tiles_to_read"], 0);
  EXPECT_LT(estimate["tiles"], 100'000);
}

TEST_F(SyzygyCommands, ExactAnswersAreTheSameWithTheFiles) {
  const std::vector<std::vector<std::string>> commands = {
      {"probe", kPawnRace},
      {"check", kPawnRace, "--indicators", "none"},
      {"family", "KPKP", "--fix", "wP=a2", "--fix", "bP=c7", "--pool", "40", "--no-save"}};
  Program without;
  for (const std::vector<std::string>& command : commands) {
    std::filesystem::remove_all(program_.folder().path() / "data");
    EXPECT_EQ(JsonWithFiles(command), JsonOf(without, command)) << command.front();
    EXPECT_TRUE(std::filesystem::exists(program_.folder().path() / "data/syzygy-verified"));
  }
}

// Fathom loads each table once in a process, so a race for one takes several runs to show.
TEST_F(SyzygyCommands, ManyThreadsMineAFamilyWhoseLaterPhasesAreOutOfReach) {
  const std::string family =
      "miner family KPKP --fix wP=b5,b7 --fix bP=g2,g4 --pool 20 --threads 8 --json ";
  const auto json_of = [](const std::string& command) {
    return nlohmann::json::parse(Program().Shell(command).out);
  };
  const nlohmann::json whole = json_of(family);
  const auto needed = json_of(family + "--estimate")["memory_bytes"].get<std::uint64_t>();
  const std::string cramped = family + "--memory " + std::to_string(needed / 1024 - 256) + "K";
  EXPECT_FALSE(json_of(cramped)["bounds"].is_null()) << "whole tables are refused";

  const TempFolder temporary;
  for (int run = 0; run < 4; ++run) {
    const nlohmann::json cut = json_of("TMPDIR=" + temporary.path().string() + " " + cramped +
                                       " --html out.html --syzygy '" + RealFolder().string() + "'");
    EXPECT_EQ(cut["dtz_histogram"], whole["dtz_histogram"]);
    EXPECT_EQ(cut["draws"], whole["draws"]);
    EXPECT_FALSE(cut["candidates"].empty());
  }
  EXPECT_TRUE(std::filesystem::is_empty(temporary.path()));
}

TEST_F(SyzygyCommands, OutOfReachAProbeGivesResultsAndALabelledDepth) {
  const nlohmann::json answer = JsonWithFiles({"probe", kRookAgainstPawn, "--memory", "1M"});
  EXPECT_EQ(answer["result"], "win");
  EXPECT_EQ(answer["dtz"], nullptr);
  EXPECT_EQ(answer["syzygy_dtz"], 1);
  EXPECT_EQ(answer["exact_depths"], false);
  EXPECT_EQ(answer["moves"][0], nlohmann::json::parse(R"({"san": "c7", "result": "win",
      "outcome": "win", "dtz": null, "syzygy_dtz": 1, "only_move": true, "uniquely_optimal": false})"));

  const std::string text = program_.Output(
      {"probe", kRookAgainstPawn, "--memory", "1M", "--syzygy", RealFolder(), "--pgn", "out.pgn"});
  for (const std::string& view : {text, program_.folder().Read("out.pgn")}) {
    EXPECT_TRUE(Contains(view, "win, Syzygy DTZ 1 (not exact)"));
    EXPECT_TRUE(Contains(view, "50-move rule: above 100"));
  }
  const ProgramRun dtm = program_.Run(
      {"probe", kRookAgainstPawn, "--memory", "1M", "--syzygy", RealFolder(), "--dtm"});
  EXPECT_EQ(dtm.exit_code, 2);
}

TEST_F(SyzygyCommands, TheVariableListsFoldersAndTheFlagWins) {
  TempFolder four;
  TempFolder three;
  CopyRealFiles(four, {"KQvKR.rtbw"});
  CopyRealFiles(three, {"KQvK.rtbw", "KRvK.rtbw"});
  const std::string probe = "SYZYGY_PATH=" + four.path().string() + ":" + three.path().string() +
                            " miner probe 'Ka1 Qb2 - Kh7 Rg6' --memory 1M --json";
  const nlohmann::json answer = nlohmann::json::parse(program_.Shell(probe).out);
  EXPECT_EQ(answer["result"], "win");
  EXPECT_EQ(answer["syzygy_dtz"], nullptr);

  const ProgramRun run = program_.Shell(probe + " --syzygy " + four.path().string());
  EXPECT_EQ(run.exit_code, 2);
  EXPECT_TRUE(Contains(run.err, "lack KRvK.rtbw, KQvK.rtbw, which KQvKR needs"));
}

TEST_F(SyzygyCommands, ADamagedFileIsNamedAndNothingIsAnswered) {
  CopyRealFiles(program_.folder(), {"KQvK.rtbw", "KRvK.rtbw"});
  const std::string whole = RealBytes("KQvKR.rtbw");
  std::string altered = whole;
  altered[whole.size() / 2] ^= 1;
  for (const std::string& bytes : {altered, whole.substr(0, 1000), whole.substr(0, 1040)}) {
    program_.folder().Write("KQvKR.rtbw", bytes);
    for (const char* command : {"probe", "check"}) {
      const ProgramRun run =
          program_.Run({command, "Ka1 Qb2 - Kh7 Rg6", "--memory", "1M", "--syzygy", ".", "--json"});
      EXPECT_EQ(run.exit_code, 2);
      EXPECT_EQ(run.out, "");
      EXPECT_TRUE(Contains(run.err, "KQvKR.rtbw is damaged"));
    }
  }
}

TEST_F(SyzygyCommands, ResultsAloneDecideWhatTheyCan) {
  const std::string saavedra = "8/8/1KP5/3r4/8/8/8/k7 w";
  struct Row {
    std::string fen, result, line, verdict;
  };
  const std::vector<Row> rows = {
      {saavedra, "1-0", "1.c7 Rd6+ 2.Kb5", "sound"},
      {saavedra, "1-0", "1.c7 Rd6+ 2.Kc5", "wrong-line"},
      {saavedra, "1-0", "1.c7 Rd6+ 2.Kb5 Rd5+ 3.Kb4 Rd4+ 4.Kb3 Rd3+ 5.Kc2 Rd4 6.c8=R", "sound"},
      {"7K/8/k1P5/7p/8/8/8/8 w", "1-0", "1.Kg7", "bust"},
      {"7K/8/k1P5/7p/8/8/8/8 w", "1/2-1/2", "1.Kg7 h4 2.Kf6 Kb6 3.Ke5", "sound"},
      {"8/8/8/8/8/5k2/8/QK6 w", "1-0", "1.Qa4", "undecided"}};
  for (const Row& row : rows) {
    const nlohmann::json study = Judged(row.fen, row.result, row.line);
    EXPECT_EQ(study["verdict"], row.verdict) << row.line << ": " << study["text"];
    EXPECT_NE(study["result"], nullptr);
    EXPECT_EQ(study["dtz"], nullptr);
    EXPECT_TRUE(std::ranges::any_of(study["findings"], [](const nlohmann::json& finding) {
      return finding["kind"] == "results-only";
    }));
  }
}

TEST_F(SyzygyCommands, TheBudgetCountsTheCutPlan) {
  const std::vector<std::string> check = {"check", kPawnRace, "--budget", "1500"};
  EXPECT_EQ(JsonOf(program_, check)["studies"][0]["verdict"], "undecided");
  const nlohmann::json study = JsonWithFiles(check)["studies"][0];
  EXPECT_EQ(study["verdict"], "sound");
  EXPECT_EQ(study["dtz"], JsonOf(program_, {"probe", kPawnRace})["dtz"]);
}

}  // namespace
}  // namespace miner
