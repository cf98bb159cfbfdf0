// The commands with the real engine, and with faulty ones.
#include <nlohmann/json.hpp>

#include "reports/json/json.h"
#include "tests/cli/program.h"
#include "tests/support/scripted_engine.h"
#include "tests/support/status.h"

namespace miner {
namespace {

// A study in reach; a smothered mate; a cooked mate; and one that Black can avoid.
constexpr std::string_view kTourney = R"([Result "1-0"]
[FEN "8/6p1/7k/8/1K6/8/1P6/8 w - - 0 1"]

1. Kc5 1-0

[Result "1-0"]
[FEN "6rk/6pp/7N/8/q7/8/r5PP/7K w - - 0 1"]

1. Nf7# 1-0

[Result "1-0"]
[FEN "6k1/5ppp/8/8/8/7q/5PPP/RR4K1 w - - 0 1"]

1. Ra8+ (1. Rb8+? Qc8) Qc8 2. Rxc8# 1-0

[Result "1-0"]
[FEN "6k1/5pp1/7p/8/8/1q5r/8/R5K1 w - - 0 1"]

1. Ra8+ Qb8 2. Rxb8+ 1-0
)";
constexpr const char* kManyMen = "6k1/5ppp/8/8/8/7q/5PPP/RR4K1 w";

struct OpinionCommands : testing::Test {
  OpinionCommands() { program.folder().Write("tourney.pgn", kTourney); }

  ProgramRun Check(const std::string& options) {
    return program.Shell("miner check tourney.pgn --indicators none --budget 30000 " + options);
  }

  Program program;
};

TEST_F(OpinionCommands, TheOpinionStandsBesideTheExactVerdictInEveryFormat) {
  const ProgramRun run = Check("--effort 5000 --json --pgn judged.pgn");
  const Json report = Json::parse(run.out);
  const Json& studies = report["studies"];
  EXPECT_EQ(studies[0]["verdict"], "sound");
  EXPECT_TRUE(studies[0]["opinion"].is_null());
  EXPECT_EQ(studies[1]["opinion"]["verdict"], "sound");
  EXPECT_EQ(studies[2]["verdict"], "undecided");
  EXPECT_EQ(studies[2]["opinion"]["verdict"], "cooked");
  EXPECT_EQ(studies[2]["opinion"]["effort"], 5000);
  EXPECT_EQ(studies[3]["opinion"]["verdict"], "bust");
  EXPECT_EQ(report["by_attention"], Json({4, 3, 2, 1}));
  EXPECT_TRUE(Contains(run.err, "3. Study 3: undecided; opinion: cooked"));

  const std::string pgn = program.folder().Read("judged.pgn");
  EXPECT_TRUE(Contains(pgn, "[Opinion \"cooked\"]"));
  EXPECT_FALSE(Contains(pgn, "<cook>"));
  EXPECT_EQ(program.Shell("/usr/games/pgn-extract -s -r judged.pgn").err, "");
  const std::string text = Check("--effort 5000").out;
  EXPECT_TRUE(Contains(text, ": cooked"));
  EXPECT_TRUE(Contains(text, "the try 1.Rb8+ also seems to win"));

  const Json without = Json::parse(Check("--engine none --json").out);
  for (std::size_t i = 0; i < studies.size(); ++i) {
    EXPECT_TRUE(without["studies"][i]["opinion"].is_null());
    EXPECT_EQ(without["studies"][i]["lines"], studies[i]["lines"]);
  }
}

TEST_F(OpinionCommands, ARunRepeatsAndLaterOnesBuildOnIt) {
  const std::string engine =
      "--json --engine " + WriteEngine(program.folder(), "tee -a heard | stockfish");
  const auto searches = [&] { return std::stoi(program.Shell("grep -c ^go heard; rm heard").out); };
  const std::string first = Check(engine + " --effort 20000 --threads 1").out;
  searches();
  EXPECT_EQ(Check(engine + " --effort 20000 --threads 1").out, first);
  EXPECT_EQ(searches(), 2) << "just the calibration";
  const std::string deeper = Check(engine + " --effort 40000 --threads 1").out;
  const int on_top = searches();
  program.Shell("rm data/opinions.sqlite");
  EXPECT_EQ(Check(engine + " --effort 40000 --threads 3").out, deeper);
  EXPECT_GT(searches(), on_top + 2);
}

TEST_F(OpinionCommands, AFaultyEngineCostsNoExactResult) {
  const ProgramRun missing = Check("--json --engine absent");
  EXPECT_EQ(missing.exit_code, 2);
  EXPECT_TRUE(Contains(missing.err, "the engine absent was not found"));
  EXPECT_EQ(Json::parse(missing.out)["studies"][0]["verdict"], "sound");

  // It dies when it is shown the third study.
  const std::string engine =
      WriteEngine(program.folder(), "sed -u 's/.*RR4K1.*/quit/' | { stockfish; kill -SEGV $$; }");
  const ProgramRun crashed = Check("--json --effort 5000 --engine-patience 6 --engine " + engine);
  EXPECT_EQ(crashed.exit_code, 1);
  EXPECT_TRUE(Contains(crashed.err, "tourney.pgn:11: the engine"));
  const Json studies = Json::parse(crashed.out)["studies"];
  EXPECT_TRUE(studies[2]["opinion"].is_null());
  EXPECT_EQ(studies[3]["opinion"]["verdict"], "bust");
}

TEST_F(OpinionCommands, EveryEntryHasItsOpinionBeforeTheEasiestProofIsTried) {
  program.folder().Write("pawns.fen",
                         "8/8/1p3k2/1P4p1/6P1/3K4/8/8 w\n"
                         "2k5/2pp4/2PP4/1P3K2/8/8/8/8 w\n"
                         "6k1/5ppp/8/8/8/7q/5PPP/RR4K1 w\n");
  const std::string check =
      "miner check pawns.fen --json --effort 1000 --indicators none --threads 1";
  const ProgramRun run = program.Shell(check + " --thorough --budget 400000");
  const std::size_t first_proof = run.err.find("the next attempt");
  EXPECT_LT(run.err.find("3. Study 3: undecided; opinion: "), first_proof) << run.err;
  EXPECT_LT(run.err.find("2. Study 2: undecided; opinion: "), first_proof);
  EXPECT_LT(first_proof, run.err.find("3. Study 3: the next attempt"));
  const Json studies = Json::parse(run.out)["studies"];
  EXPECT_EQ(studies[1]["verdict"], "sound");
  EXPECT_TRUE(studies[1]["opinion"].is_null());
  EXPECT_EQ(studies[2]["opinion"]["verdict"], "cooked");

  // Unasked, only the pawn ending is likely to close.
  const Json usual = Json::parse(program.Shell(check).out)["studies"];
  EXPECT_EQ(usual[1]["verdict"], "sound");
  EXPECT_TRUE(usual[2]["bounds"].is_null());
}

TEST_F(OpinionCommands, ThePatienceWithAnEngineCanBeChosen) {
  const ProgramRun run =
      Check("--engine-patience 1 --engine " + WriteEngine(program.folder(), "exec sleep 600"));
  EXPECT_EQ(run.exit_code, 1);
  EXPECT_TRUE(
      Contains(run.err, "within 1 s (if it is only slow, give a larger --engine-patience)"));
}

TEST_F(OpinionCommands, AFaultOfTheDefaultEngineIsOnlyAWarning) {
  WriteEngine(program.folder(), "exit 1");
  const ProgramRun run = program.Shell(
      "mv engine stockfish; PATH=$PWD:$PATH miner check tourney.pgn --indicators none --budget "
      "100000");
  EXPECT_EQ(run.exit_code, 0);
  EXPECT_TRUE(Contains(run.err, "warning: the engine stockfish ended"));
}

TEST_F(OpinionCommands, NoEngineOutlivesAStoppedOrKilledRun) {
  WriteEngine(program.folder(), "exec sleep 600");
  for (const std::string signal : {"TERM", "KILL"}) {
    program.Shell(
        "rm -f ids; miner check tourney.pgn --budget 100000 --engine ./engine & until [ -s ids ]; "
        "do sleep 0.01; "
        "done; kill -" +
        signal +
        " $!; wait; for i in $(seq 200); do grep -qs '(sleep) S' /proc/$(head -1 ids)/stat && "
        "sleep 0.01; done");
    EXPECT_FALSE(IsAnyEngineAlive(program.folder())) << signal;
  }
}

TEST_F(OpinionCommands, SyzygyFoldersAndOptionsReachTheEngine) {
  const std::string engine =
      WriteEngine(program.folder(), "tee heard | sed -u /SyzygyPath/d | stockfish");
  program.Shell(
      "mkdir 'my tables'; cd 'my tables'; mkdir 7 a:b notes; "
      "head -c 80 /dev/zero | tee KQvK.rtbw 7/KQRBvKQR.rtbz >a:b/KRvK.rtbw");
  const ProgramRun run =
      program.Run({"check", kManyMen, "--budget", "1000", "--effort", "1000", "--engine", engine,
                   "--syzygy", "my tables", "--engine-option", "Move Overhead=7"});
  EXPECT_TRUE(Contains(program.folder().Read("heard"),
                       "setoption name SyzygyPath value my tables:my tables/7\n"));
  EXPECT_TRUE(Contains(run.err, "an engine cannot read the Syzygy files in my tables/a:b"));
  EXPECT_TRUE(Contains(program.folder().Read("heard"), "setoption name Move Overhead value 7\n"));
}

TEST_F(OpinionCommands, ProbeStillRefusesButOffersAnOpinion) {
  const ProgramRun run =
      program.Run({"probe", kManyMen, "--budget", "1000", "--json", "--effort", "5000"});
  EXPECT_EQ(run.exit_code, 2);
  const Json answer = Json::parse(run.out);
  EXPECT_TRUE(answer["result"].is_null());
  EXPECT_EQ(answer["opinion"]["result"], "win");
  EXPECT_EQ(answer["opinion"]["moves"][0]["mate"], 2);
  EXPECT_EQ(program.Run({"probe", kManyMen, "--budget", "1000", "--engine", "none"}).out, "");
}

TEST_F(OpinionCommands, CuresAndIntroductionsPastTheTablesAreLabelledAndPassCheck) {
  for (const std::string command :
       {"neighbours '6rk/6pp/3N3N/8/q7/8/r5PP/7K w' --line Nhf7#",
        "introduce '6rk/6pp/7N/8/q7/8/r5PP/7K w' --line Nf7# --moves 1"}) {
    EXPECT_EQ(program.Shell("miner " + command + " --engine none").exit_code, 2);
    const ProgramRun run = program.Shell(
        "miner " + command + " --goal win --engine stockfish --effort 2000 --pgn found.pgn");
    ASSERT_EQ(run.exit_code, 0) << run.err;
    EXPECT_TRUE(Contains(run.out, "sound in the engine's opinion"));
    EXPECT_TRUE(Contains(program.folder().Read("found.pgn"), "[White \"Opinion: "));
    const Json checked =
        Json::parse(program.Output({"check", "found.pgn", "--effort", "2000", "--json"}));
    EXPECT_EQ(checked["opinions"]["sound"], checked["studies"].size());
  }
}

TEST_F(OpinionCommands, ComposedStudiesAreLabelledRepeatAndPassCheck) {
  const std::string compose =
      "miner compose '6rk/6pp/7N/8/q7/8/r5PP/7K w' --line Nf7# --goal win --moves 1-2 --men 9-11 "
      "--sacrifice white --effort 2000 --top 3 --budget 1 --json --rounds ";
  const ProgramRun run = program.Shell(compose + "6 --pgn found.pgn");
  ASSERT_EQ(run.exit_code, 0) << run.err;
  const Json studies = Json::parse(run.out)["studies"];
  EXPECT_EQ(studies.at(0)["knowledge"], "opinion");
  EXPECT_EQ(studies.at(0)["finished"], true);
  EXPECT_GE(studies.at(0)["sacrifices"]["white"], 1);
  const Json checked =
      Json::parse(program.Output({"check", "found.pgn", "--effort", "2000", "--json"}));
  EXPECT_EQ(checked["opinions"]["sound"], studies.size());

  // A short run that is taken up again, on one thread, ends as the whole one did.
  ASSERT_EQ(program.Shell("rm data/composing.sqlite && " + compose + "3").exit_code, 0);
  EXPECT_EQ(Json::parse(program.Shell(compose + "6 --threads 1").out)["studies"], studies);
}

TEST_F(OpinionCommands, AnIntroductionGivesUpTheManThatIsAskedFor) {
  const ProgramRun run = program.Shell(
      "miner introduce '6rk/6pp/7N/8/q7/8/r5PP/7K w' --line Nf7# --moves 1 --goal win "
      "--effort 2000 --add wQ --forcing");
  ASSERT_EQ(run.exit_code, 0) << run.err;
  EXPECT_TRUE(Contains(run.out, "#1  1 move in front: sound in the engine's opinion"));
  EXPECT_TRUE(Contains(run.out, "1.Qg8+ Rxg8 2.Nf7#"));
}

}  // namespace
}  // namespace miner
