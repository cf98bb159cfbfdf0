// Which study `check` judges, and what its headline says.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "reports/json/json.h"
#include "tests/cli/program.h"

namespace miner {
namespace {

using testing::HasSubstr;

Program& JudgingProgram() {
  static Program program;
  return program;
}

std::string Judging(const std::string& input, std::vector<std::string> options) {
  options.insert(options.begin(), {"check", "-", "--engine", "none", "--indicators", "none"});
  return JudgingProgram().Output(options, input);
}

Json StudiesOf(const std::string& input, std::vector<std::string> options = {}) {
  options.emplace_back("--json");
  return Json::parse(Judging(input, options))["studies"];
}

std::string HeadlineOf(const std::string& input) { return StudiesOf(input)[0]["text"]; }

std::string Entry(const std::string& result, const std::string& fen, const std::string& moves) {
  return "[Result \"" + result + "\"]\n[FEN \"" + fen + "\"]\n\n" + moves + " " + result + "\n";
}

std::string PawnRace(const std::string& moves) {
  return Entry("1-0", "8/3K1p2/8/4k3/2P5/8/8/8 w", moves);
}

TEST(Headline, CallsASecondKeyACookThoughItCanTranspose) {
  EXPECT_THAT(HeadlineOf("8/7P/8/2b2K2/1k6/8/8/8 w"), testing::StartsWith("Cooked."));
}

TEST(Headline, SaysWhatWasJudgedIfNoSolutionIsGiven) {
  EXPECT_THAT(HeadlineOf("8/8/1KP5/3r4/8/8/8/k7 w"),
              HasSubstr("No solution was given, so miner judged the key, 1.c7, and the defence"));
  EXPECT_THAT(HeadlineOf("8/8/1KP5/3r4/8/8/7P/k7 w"), HasSubstr("1...Rd6+"));
}

TEST(Headline, NamesATryThatWorks) {
  EXPECT_THAT(HeadlineOf(Entry("1-0", "8/7P/8/2b2K2/1k6/8/8/8 w", "1.Ke4 (1.h8=Q? Bf8) Bf8")),
              HasSubstr("The try 1.h8=Q (cook) in fact wins."));
}

TEST(FullDetail, ShowsBlacksStrategyAgainstAToleratedRival) {
  const std::string study = Entry("1-0", "8/8/1KP5/3r4/8/8/8/k7 w",
                                  "1.c7 Rd6+ 2.Kb5 Rd5+ 3.Kb4 Rd4+ 4.Kb3 Rd3+ 5.Kc2 Rd4 6.c8=R");
  const Json moves = StudiesOf(study, {"--detail", "full"})[0]["lines"][0]["moves"];
  const Json rival = moves[6]["alternatives"][0];
  EXPECT_EQ(rival["san"], "Kc3");
  EXPECT_EQ(rival["strategy"][0]["reply"], "Rd1");
  EXPECT_THAT(Judging(study, {"--detail", "full"}), HasSubstr("Black's strategy"));
}

TEST(Twin, GetsAVerdictForEachPartAndTheWorstAsAWhole) {
  const std::string twin =
      PawnRace("{a) diagram; b) wKd7 to h8; c) with Jane's idea} 1.c5 Kd5 2.c6 f5 3.c7");
  for (const Json& parts : {StudiesOf(twin), StudiesOf(twin, {"--anonymize"})}) {
    ASSERT_EQ(parts.size(), 3);
    EXPECT_EQ(parts[0]["verdict"], "sound");
    EXPECT_EQ(parts[0]["twin"]["verdict"], "bust");
    EXPECT_THAT(parts[0]["text"].get<std::string>(), HasSubstr("part b): bust"));
    EXPECT_EQ(parts[1]["part"], "b");
    EXPECT_EQ(parts[1]["number"], 1);
    EXPECT_EQ(parts[1]["verdict"], "bust");
    EXPECT_THAT(parts[2]["text"].get<std::string>(), HasSubstr("not judged"));
  }
  EXPECT_THAT(Judging(twin, {}), HasSubstr("1 study: 1 bust."));
  EXPECT_THAT(Judging(twin, {"--anonymize", "--pgn", "-"}), testing::Not(HasSubstr("Jane")));
}

TEST(Twin, KeepsItsVerdictsInItsOwnPgn) {
  const std::string twin = PawnRace("{b) wKd7 to h8; c) with an idea} 1.c5 Kd5 2.c6 f5 3.c7");
  const Json parts = StudiesOf(Judging(twin, {"--pgn", "-"}));
  ASSERT_EQ(parts.size(), 2);
  EXPECT_EQ(parts[0]["verdict"], "sound");
  EXPECT_EQ(parts[1]["verdict"], "bust");
}

TEST(BlacksTask, IsJudgedAsWithTheColoursReversed) {
  const std::vector<std::pair<std::string, std::string>> pairs = {
      {Entry("1/2-1/2", "8/8/3K4/1p4P1/8/8/3k4/8 b", "{Black to play and draw} 1...b4 2.g6 b3"),
       Entry("1/2-1/2", "8/3K4/8/8/1P4p1/3k4/8/8 w", "1.b5 g3 2.b6")},
      {Entry("0-1", "K7/8/8/8/3R4/1kp5/8/8 b", ""), Entry("1-0", "8/8/1KP5/3r4/8/8/8/k7 w", "")},
      {Entry("0-1", "8/8/8/2p5/4K3/8/5P2/7k b", ""), Entry("1-0", "7K/5p2/8/4k3/2P5/8/8/8 w", "")}};
  const auto standings = [](const Json& study) {
    std::vector<std::string> all;
    for (const Json& move : study["lines"][0]["moves"]) all.push_back(move["standing"]);
    return all;
  };
  for (const auto& [blacks, whites] : pairs) {
    const Json reversed = StudiesOf(whites)[0];
    for (const Json& studies : {StudiesOf(blacks), StudiesOf(blacks, {"--anonymize"}),
                                StudiesOf(Judging(blacks, {"--pgn", "-"}))}) {
      EXPECT_EQ(studies[0]["side"], "black");
      EXPECT_EQ(studies[0]["verdict"], reversed["verdict"]);
    }
    EXPECT_EQ(standings(StudiesOf(blacks)[0]), standings(reversed));
    EXPECT_EQ(StudiesOf(blacks)[0]["sound_to_move"], reversed["sound_to_move"]);
  }
  EXPECT_THAT(HeadlineOf(pairs[2].first), HasSubstr("Black cannot win."));
}

TEST(SlipInASideLine, IsANoteAndCostsNoVerdict) {
  const Json study = StudiesOf(PawnRace("1.c5 Kd5 (1...f5 2.c6 f4 3.c8) 2.c6 f5 3.c7"))[0];
  EXPECT_EQ(study["verdict"], "sound");
  EXPECT_THAT(study["findings"].back()["text"].get<std::string>(), HasSubstr("3.c8"));
}

TEST(OpenMove, IsNamedAndCausesNoFault) {
  const auto study = [](const std::string& solution) {
    return StudiesOf("fen,stipulation,solution\n8/3K1p2/8/4k3/2P5/8/8/8 w,win," + solution)[0];
  };
  EXPECT_THAT(study("1.c5 K~ 2.c6")["findings"].back()["text"].get<std::string>(),
              HasSubstr("leaves a move open"));
  EXPECT_EQ(study("1.c5 K~ 2.Ke8")["verdict"], "undecided");
  EXPECT_EQ(study("1.Ke8 K~ 2.c5")["verdict"], "wrong-line");
}

TEST(UnjudgedStudy, StaysInThePgn) {
  const std::string table =
      "fen,stipulation,solution\n8/3K4/8/8/1P4p1/3k4/8/8 w,Patt in 9,1.b5 g3\n"
      "8/8/8/8/8/8/8/Kk6 w,win,1.Ka2\n";
  const std::string pgn = Judging(table, {"--pgn", "-"});
  EXPECT_THAT(pgn, HasSubstr("1. b5 g3"));
  EXPECT_THAT(pgn, HasSubstr("8/8/8/8/8/8/8/Kk6"));
  EXPECT_THAT(HeadlineOf(table), HasSubstr("Patt in 9"));
}

TEST(StatedRights, AreThoseOfTheJudgementEvenWithoutNames) {
  const std::string study = Entry("1-0", "8/8/8/8/8/8/6k1/R3K3 w Q", "1.O-O-O");
  EXPECT_NE(StudiesOf(study)[0]["verdict"], "wrong-line");
  const std::string barred = "[NoCastling \"a1\"]\n" + study;
  EXPECT_EQ(StudiesOf(barred)[0]["verdict"], "wrong-line");
  EXPECT_EQ(StudiesOf(barred, {"--anonymize"})[0]["verdict"], "wrong-line");
}

}  // namespace
}  // namespace miner
