#include "chess/notation/twins.h"

#include "absl/strings/str_cat.h"
#include "chess/notation/piece_list.h"
#include "chess/notation/twin_changes.h"
#include "tests/chess/studies.h"

namespace miner {
namespace {

using TwinRows = std::vector<std::pair<std::string, std::string>>;

const std::string kTwinMen = "Kd7 Pc4 - Ke5 Pf7";
const std::string kTwinOlive =
    "algebraic: {white: [Kd7, Pc4], black: [Ke5, Pf7]}\nstipulation: +\n";
const std::string kTwinPopeye = "BeginProblem\nPieces white Kd7 Pc4 black Ke5 Pf7\nStip +\n";

std::string PartSummary(const TwinPart& part) {
  if (!part.obstacle.empty()) return part.obstacle;
  if (!part.record.fault.ok()) return std::string(part.record.fault.message());
  const Game& game = part.record.game.value();
  const StudyHeading heading = HeadingOf(game);
  return absl::StrCat(ToPieceList(game.start().board()),
                      game.start().turn() == Color::kBlack ? " b, " : ", ", ColorName(heading.side),
                      " ", StipulationName(heading.stipulation), " ", game.MainLine().size());
}

// For each part its men, its task, and the plies of its solution.
std::string PartsIn(const std::string& file) {
  return absl::StrJoin(PartsOf(ReadStudy(file), {}), " | ",
                       [](std::string* text, const TwinPart& part) { *text += PartSummary(part); });
}

TEST(TwinChange, IsReadAsComposersAndPopeyeWriteIt) {
  const Board board = Unwrap(ParsePieceList(kTwinMen));
  const std::string moved = "Kh8 Pc4 - Ke5 Pf7";
  const std::string knight = "Kd7 Nc4 - Ke5 Pf7";
  for (const auto& [text, men] : TwinRows{{"wKd7 to h8", moved},
                                          {"wKd7→h8", moved},
                                          {"wKd7-->h8", moved},
                                          {"Kd7-h8", moved},
                                          {"Move d7 h8", moved},
                                          {"move the white king from d7 to h8", moved},
                                          {"wK on h8", moved},
                                          {"♔d7 -> h8", moved},
                                          {"-bPf7", "Kd7 Pc4 - Ke5"},
                                          {"without f7", "Kd7 Pc4 - Ke5"},
                                          {"sBf7 nach g7", "Kd7 Pc4 - Ke5 Pg7"},
                                          {"+wPa2, +bSh1", "Kd7 Pa2 Pc4 - Ke5 Nh1 Pf7"},
                                          {"rem c4f7 add white pb2g2", "Kd7 Pb2 Pg2 - Ke5"},
                                          {"remove f7, wKd7 to h8", "Kh8 Pc4 - Ke5"},
                                          {"wPc4=wS", knight},
                                          {"replace wPc4 by a knight", knight},
                                          {"wS instead of wPc4", knight},
                                          {"Substitute P S", "Kd7 Nc4 - Ke5 Nf7"},
                                          {"Exchange d7 e5", "Ke5 Pc4 - Kd7 Pf7"},
                                          {"wKd7<-->bKe5", "Ke5 Pc4 - Kd7 Pf7"},
                                          {"Mirror a1<-->h1", "Ke7 Pf4 - Kd5 Pc7"},
                                          {"Mirror a1<-->h8", "Kb5 Pe6 - Kd4 Pb3"},
                                          {"Rotate 90", "Kb4 Pe3 - Kd5 Pb6"},
                                          {"Shift a2 a1", "Kd6 Pc3 - Ke4 Pf6"},
                                          {"all men one file to the left", "Kc7 Pb4 - Kd5 Pe7"},
                                          {"PolishType", "Ke5 Pf7 - Kd7 Pc4"}}) {
    const absl::StatusOr<TwinChange> change = ReadTwinChange(text, board, Language::kEnglish);
    EXPECT_EQ(change.ok() ? ToPieceList(change->board) : change.status().ToString(), men) << text;
  }
  for (const auto& [text, why] : TwinRows{{"wQd7 to h8", "there is no White queen on d7"},
                                          {"add a2", "needs its colour"},
                                          {"wRa1", "moved or added"},
                                          {"wKd7 to h8 after the key", "at \"after\""},
                                          {"Shift a1 a3", "leave the board"},
                                          {"Condition Circe", "not understood"}}) {
    EXPECT_TRUE(FailsWith(ReadTwinChange(text, board, Language::kEnglish), why));
  }
}

TEST(Twin, HasTheSamePartsInEveryKindOfFile) {
  for (const std::string& file :
       {PgnOf(kTwinMen, "{a) diagram; b) wKd7 to h8: 1.Kg7 f5} 1.c5 1-0"),
        PgnOf(kTwinMen, "{Twin: wKd7 to h8, 1.Kg7 f5} 1.c5 1-0"),
        PgnOf(kTwinMen, "{I diagram II wKd7 to h8 1.Kg7 f5} 1.c5 1-0"),
        PgnOf(kTwinMen, "1.c5 {b) Kd7-h8: 1.Kg7 f5} 1-0"),
        PgnOf(kTwinMen, "{I: diagram, II: wKd7-h8} 1.c5 {wins. II: wKh8 1.Kg7 f5} 1-0"),
        PgnOf(kTwinMen, "{b) wKd7 to h8} 1.c5 ({b)} 1.Kg7 f5) 1-0"),
        TableOf(kTwinMen, "a) 1.c5 wins b) wKd7→h8 1.Kg7 f5"),
        kTwinOlive + "twins: {b: Move d7 h8}\nsolution: a) 1.c5 b) wKd7-->h8 1.Kh8-g7 f7-f5",
        "Jane Doe\n" + kTwinMen + "\nWin\nb) wKd7 to h8\n\na) 1.c5\nb) 1.Kg7 f5\n"}) {
    const std::string parts = "Kd7 Pc4 - Ke5 Pf7, White win 1 | Kh8 Pc4 - Ke5 Pf7, White win 2";
    EXPECT_EQ(PartsIn(file), parts) << file;
    EXPECT_EQ(PartsIn(ToPgn(ReadStudy(file).game.value())), parts) << file;
  }
}

TEST(Twin, MayChangeTheTaskGoOnFromAPartOrBeginAtZero) {
  const std::string diagram = "Kd7 Pc4 - Ke5 Pf7, White win 0 | ";
  for (const auto& [file, parts] : TwinRows{
           {PgnOf(kTwinMen, "{a) Win b) Black to move, draw} *"),
            diagram + "Kd7 Pc4 - Ke5 Pf7 b, White draw 0"},
           {kTwinPopeye + "Twin Move d7 h8 Stip =\nTwin Cont Rem f7\nEndProblem",
            diagram + "Kh8 Pc4 - Ke5 Pf7, White draw 0 | Kh8 Pc4 - Ke5, White win 0"},
           {kTwinPopeye + "Zero Move c4 c5\nTwin Move c4 c3\nEnd",
            "Kd7 Pc5 - Ke5 Pf7, White win 0 | Kd7 Pc3 - Ke5 Pf7, White win 0"},
           {kTwinOlive + "twins: {a: Move c4 c5, b: Move c4 c3}\nsolution: a) 1.c6 b) 1.c4 f5",
            "Kd7 Pc5 - Ke5 Pf7, White win 1 | Kd7 Pc3 - Ke5 Pf7, White win 2"},
           {kTwinOlive + "options: [Duplex]", diagram + "Kd7 Pc4 - Ke5 Pf7 b, Black black-wins 0"},
           {PgnOf(kTwinMen, "{b) the final position} 1-0"),
            diagram + "the change \"the final position\" cannot be made, since it is not "
                      "understood at \"final\""}}) {
    EXPECT_EQ(PartsIn(file), parts) << file;
  }
}

TEST(Twin, IsNotEveryTextWithLetters) {
  for (const std::string& file : {PgnOf(kTwinMen, "{Two ideas: a) the race, b) the check} 1.c5 *"),
                                  PgnOf(kTwinMen, "1.c5 {with a) 1...Kd5 or b) 1...f5} *"),
                                  TableOf(kTwinMen, "1.c5 a) 1...Kd5 2.c6 b) 1...f5 2.c6"),
                                  "[Event \"Prize (twin B)\"]" + PgnOf(kTwinMen, "1.c5 *"),
                                  "[Part \"a\"]" + PgnOf(kTwinMen, "{b) wKd7 to h8} *")}) {
    EXPECT_EQ(PartsIn(file), "") << file;
  }
}

}  // namespace
}  // namespace miner
