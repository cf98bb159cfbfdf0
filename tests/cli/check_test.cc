#include <nlohmann/json.hpp>

#include "chess/notation/pgn_reader.h"
#include "reports/json/json.h"
#include "tests/cli/program.h"
#include "tests/support/status.h"

namespace miner {
namespace {

constexpr std::string_view kEntries = R"([White "Duras=O"]
[Event "Tourney of Prague"]
[Result "1-0"]
[FEN "8/6p1/7k/8/1K6/8/1P6/8 w - - 0 1"]

1. Kc5 {Duras's point} Kg6 2. b4 Kf7 3. b5 Ke7 4. Kc6 Kd8 5. Kb7 1-0

[Result "1-0"]
[FEN "8/4k3/8/4K3/4P3/8/8/8 w - - 0 1"]

1. Kd5 Kf8 1-0

[FEN "8/8/8/8/8/8/8/Kk6 w - - 0 1"]

*
)";

// One folder for all the tests, so that its tables are solved once.
Program& CheckProgram() {
  static Program program;
  program.folder().Write("Duras.pgn", kEntries);
  return program;
}

Json Checked(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"check", "--json", "--indicators", "brief"});
  return Json::parse(CheckProgram().Output(arguments));
}

TEST(CheckCommand, GivesEachEntryAVerdictWithItsReason) {
  const Json studies = Checked({"Duras.pgn"})["studies"];
  ASSERT_EQ(studies.size(), 3);
  EXPECT_EQ(studies[0]["verdict"], "sound");
  EXPECT_EQ(studies[0]["findings"][0]["kind"], "should-end");
  EXPECT_EQ(studies[0]["anticipations"][0]["kind"], "known-study");
  EXPECT_EQ(studies[1]["verdict"], "bust");
  EXPECT_EQ(studies[2]["verdict"], "illegal");
  EXPECT_TRUE(Contains(studies[2]["text"].get<std::string>(), "the kings stand side by side"));
}

TEST(CheckCommand, TheTerminalShowsTheSameAndTheCaution) {
  const std::string text = CheckProgram().Output({"check", "Duras.pgn", "--indicators", "brief"});
  EXPECT_TRUE(Contains(text, "should end at move 4"));
  EXPECT_TRUE(Contains(text, "3 studies: 1 illegal, 1 bust, 1 sound."));
  EXPECT_TRUE(Contains(text, "accuse nobody"));
}

TEST(CheckCommand, TheBestFindsOfAFamilyAreEasyToMineByTheCommandShown) {
  const Json family = Json::parse(CheckProgram().Output(
      {"family", "KPPKPP", "--pawns-files", "bd", "--min-dtz", "19", "--json"}));
  for (std::size_t index = 0; index < 3; ++index) {
    const std::string fen = family["candidates"][index]["fen"];
    const Json study = Checked({fen})["studies"][0];
    EXPECT_EQ(study["verdict"], "sound");
    EXPECT_EQ(study["indicators"]["easy_to_mine"], true);
    const std::string command = study["indicators"]["easiest"]["command"];
    EXPECT_TRUE(Contains(CheckProgram().Shell(command + " --json").out, fen));
  }
}

TEST(CheckCommand, AnonymizeLeavesNoNameInAnyFormat) {
  for (const char* format : {"--detail full", "--json", "--pgn -"}) {
    const ProgramRun run = CheckProgram().Shell(
        std::string("miner check Duras.pgn --indicators brief --anonymize ") + format);
    EXPECT_EQ(run.exit_code, 0);
    EXPECT_TRUE(Contains(run.out, "Kc5"));
    for (const char* name : {"Duras", "Prague", "Adamson"}) {
      EXPECT_FALSE(Contains(run.out + run.err, name)) << format;
    }
  }
}

TEST(CheckCommand, ItsOwnPgnGetsTheSameVerdicts) {
  Checked({"Duras.pgn", "--pgn", "annotated.pgn"});
  const Game game = Unwrap(ParsePgn(CheckProgram().folder().Read("annotated.pgn")));
  EXPECT_EQ(game.TagValue("Verdict"), "sound");
  EXPECT_TRUE(game.notes(game.MainLine().at(6)).Has(Marker::kEnd));
  const Json studies = Checked({"annotated.pgn"})["studies"];
  EXPECT_EQ(studies[0]["verdict"], "sound");
  EXPECT_EQ(studies[1]["verdict"], "bust");
}

TEST(CheckCommand, AnUnreadableMoveIsAnErrorThatSpoilsNoOtherEntry) {
  CheckProgram().folder().Write(
      "typo.pgn", "[FEN \"8/8/4K3/4P3/8/8/k7/8 w\"]\n\n1. Kd4 *\n\n" + std::string(kEntries));
  const ProgramRun run =
      CheckProgram().Run({"check", "typo.pgn", "--json", "--indicators", "none"});
  EXPECT_EQ(run.exit_code, 2);
  EXPECT_TRUE(Contains(run.err, "typo.pgn:3: 1.Kd4 is illegal"));
  const Json studies = Json::parse(run.out)["studies"];
  EXPECT_EQ(studies[0]["verdict"], "wrong-line");
  EXPECT_EQ(studies[1]["verdict"], "sound");
  EXPECT_EQ(CheckProgram().Run({"check", "missing.pgn"}).exit_code, 2);
}

TEST(CheckCommand, SaysWhatALargerBudgetWouldBuy) {
  Program with_empty_store;
  const ProgramRun run = with_empty_store.Run(
      {"check", "8/8/1KP5/3r4/8/8/8/k7 w", "--budget", "100", "--engine", "none", "--json"});
  const Json study = Json::parse(run.out)["studies"][0];
  EXPECT_EQ(study["verdict"], "undecided");
  EXPECT_GT(study["findings"][0]["budget"], 100);
}

}  // namespace
}  // namespace miner
