// Main lines, their ends, notes and slips, as people write them.
#include "absl/strings/str_cat.h"
#include "chess/notation/san.h"
#include "tests/chess/studies.h"

namespace miner {
namespace {

using MarkedRows = std::vector<std::pair<std::string, std::string>>;

const std::string kTwoDefences = "8/4p3/8/8/k1PK4/8/8/8 w - - 0 1";
const std::string kRunningPawn = "8/3K1p2/8/4k3/2P5/8/8/8 w - - 0 1";

std::string MainLinesIn(const GameRecord& record) {
  if (!record.fault.ok()) return std::string(record.fault.message());
  const Game& game = record.game.value();
  return absl::StrJoin(SolutionLines(game), " | ", [&](std::string* text, const auto& line) {
    *text += absl::StrJoin(ToSanLine(game.start(), game.MovesOf(line.nodes)), " ");
  });
}

TEST(MainLine, IsMarkedInPlainWords) {
  for (const char* const mark :
       {"main", "Main", "Main B", "main line", "MAIN LINE B:", "B) main", "main B with an echo",
        "2nd main line", "Hauptvariante", "[%cal Ga1a2] main", "<main>"}) {
    for (const std::string& variation :
         {absl::StrCat("1...e6 {", mark, "} 2.Ke5"), absl::StrCat("{", mark, "} 1...e6 2.Ke5")}) {
      const GameRecord record = ReadStudy(PgnOf(kTwoDefences, "1.c5 Kb5 (" + variation + ") *"));
      EXPECT_EQ(MainLinesIn(record), "c5 Kb5 | c5 e6 Ke5") << variation;
      EXPECT_EQ(MovesIn(ReadStudy(ToPgn(*record.game))), MovesIn(record));
    }
  }
}

TEST(MainLine, IsNotEveryLineThatMentionsOne) {
  for (const char* const moves :
       {"1.c5 Kb5 (1...e6 {as in the main line}) 2.Kd5 e6+", "1.c5 Kb5 (1...e6 {B)}) 2.Kd5 e6+",
        "1.c5 (1.Kc3? {main} Ka5 (1...e5 {main})) Kb5 2.Kd5 e6+",
        "1.c5 (1.Kc3 {main plan}) Kb5 2.Kd5 {wins, eg after any move} e6+"}) {
    EXPECT_EQ(MainLinesIn(ReadStudy(PgnOf(kTwoDefences, moves))), "c5 Kb5 Kd5 e6+") << moves;
  }
  // It runs into the main line.
  EXPECT_EQ(MainLinesIn(ReadStudy(
                PgnOf(kTwoDefences, "1.c5 Kb5 (1...e6 2.Ke4 Kb5 {main line}) 2.Ke4 e6 *"))),
            "c5 Kb5 Ke4 e6");
}

TEST(MainLine, MayBeLettered) {
  const std::string both = "c5 Kb5 Kd5 | c5 e6 Ke5";
  for (const char* const moves :
       {"1.c5 {with A)} Kb5 ({B)} 1...e6 2.Ke5) 2.Kd5", "1.c5 Kb5 {A} (1...e6 {B} 2.Ke5) 2.Kd5"})
    EXPECT_EQ(MainLinesIn(ReadStudy(PgnOf(kTwoDefences, moves))), both) << moves;
  for (const auto& [first, second] : MarkedRows{{"with: A) 1...", "B) 1..."},
                                                {"Main A: 1...", "Main B: 1..."},
                                                {"main line A 1...", "main line B 1..."},
                                                {"and a) ", "b) "},
                                                {"with: - ", ", or - "},
                                                {"(a) 1...", "(b) 1..."},
                                                {"I. 1...", "II. 1..."},
                                                {"1) 1...", "2) 1..."},
                                                {"", "main: 1..."}}) {
    const std::string typed = absl::StrCat("1.c5! ", first, "Kb5 2.Kd5 ", second, "e6 2.Ke5");
    const GameRecord record = ReadStudy(TableOf(kTwoDefences, typed));
    EXPECT_EQ(MainLinesIn(record), both) << typed;
    EXPECT_EQ(WarningsIn(record), "") << typed;
  }
}

TEST(MainLine, EndsWherePlainWordsSaySo) {
  for (const char* const mark : {"eg", "EG", "wins eg", "end", "End of the solution."}) {
    EXPECT_EQ(MainLinesIn(ReadStudy(PgnOf(kTwoDefences, absl::StrCat("1.c5 {", mark, "} e6 *")))),
              "c5");
  }
}

TEST(MagazineNotes, BecomeSideLinesAtTheirMoves) {
  const GameRecord record = ReadStudy(TableOf(
      kRunningPawn,
      "1.c5/i Kd5/ii 2.c6 f5 3.c7 wins. i) 1.Ke7? f5 draws. ii) f5 2.c6 f4 wins. Or Kd4 2.c6."));
  EXPECT_EQ(MovesIn(record),
            "1.c5 {/i} ({i)} 1.Ke7? f5 {draws.}) 1...Kd5 {/ii} ({ii)} 1...f5 2.c6 f4 {wins. Or}) "
            "(1...Kd4 2.c6) 2.c6 f5 3.c7 {wins.}");
  EXPECT_EQ(TaskIn(record), Stipulation::kWin);
  EXPECT_EQ(WarningsIn(record), "");
}

TEST(Shorthand, IsWrittenOut) {
  const std::string open = "1.c5 Kd5 {<any>} 2.c6";
  const std::string two = "1.c5 Kd4 (1...Ke4 {<or>}) 2.c6";
  for (const auto& [typed, meant] : MarkedRows{
           {"1.c5 K~ 2.c6", open},
           {"1.c5 ~ 2.c6", open},
           {"1.c5 K any 2.c6", open},
           {"1.c5 any 2.c6", open},
           {"1.c5 K- 2.c6", open},
           {"1.c5 K(d4,e4) 2.c6", two},
           {"1.c5 f5 2.c6 f4 3.c7 f3 4.c8Q(R)", "1.c5 f5 2.c6 f4 3.c7 f3 4.c8=Q (4.c8=R {<or>})"},
           {"1.c5 2.c6", open},
           {"1.c5 ... 2.c6", open},
           {"1.c5 Kd4 2.c6,Kd6", "1.c5 Kd4 2.c6 (2.Kd6 {<or>})"},
           {"1.c5, Kd4, 2.c6", "1.c5 Kd4 2.c6"},
           {"1.c5 Kd4,Ke4 2.c6", two},
           {"1.c5 Kd4,e4 2.c6", two},
           {"1.c5 Kd(e)4 2.c6", two},
           {"1.c5 Kd/e4 2.c6", two},
           {"1.c5 Kd4e4 2.c6", two},
           {"1.c5 Kd4(5) 2.c6", "1.c5 Kd4 (1...Kd5 {<or>}) 2.c6"}}) {
    EXPECT_EQ(MovesIn(ReadStudy(TableOf(kRunningPawn, typed))), meant) << typed;
  }
  EXPECT_TRUE(FailsWith(ReadStudy(TableOf(kRunningPawn, "1.c5 R~")).fault, "fits no move"));
}

TEST(Slip, InASideLineIsANoteAndLosesNothing) {
  for (const auto& [file, meant] : MarkedRows{
           {PgnOf(kRunningPawn, "1.c5 Kd5 (1...f5 2.c6 f4 3.c8 (3.c7) f3 {<eg>}) 2.c6 *"),
            "1.c5 Kd5 (1...f5 2.c6 f4 {[not read: 3.c8 (3.c7) f3 ‹eg>]}) 2.c6"},
           {PgnOf(kRunningPawn, "1.c5 Kd5 ({try} 1...Kd9 2.c6) 2.c6 *"),
            "1.c5 {[not read: try 1...Kd9 2.c6]} 1...Kd5 2.c6"},
           {TableOf(kRunningPawn, "1.Ke7? f3 2.c5 1.c5 Kd5 2.c6 1...f5 2.c8 f4 1...Kd4"),
            "1.c5 (1.Ke7? {[not read: f3 2.c5]}) 1...Kd5 (1...f5 {[not read: 2.c8 f4]}) (1...Kd4) "
            "2.c6"}}) {
    const GameRecord record = ReadStudy(file);
    EXPECT_EQ(MovesIn(record), meant);
    EXPECT_TRUE(Contains(record.slips.at(0), "the side line is read no further"));
    EXPECT_EQ(record.warnings, record.slips);
    EXPECT_EQ(MainLinesIn(ReadStudy(ToPgn(record.game.value()))), "c5 Kd5 c6");
  }
}

TEST(Slip, InAnyMainLineIsAFault) {
  for (const std::string& file : {PgnOf(kRunningPawn, "1.c5 Kd5 (1...f5 {main} 2.c8) 2.c6 *"),
                                  PgnOf(kRunningPawn, "1.c5 Kd5 (1...c8 {<main>} 2.c6) 2.c6 *"),
                                  PgnOf(kRunningPawn, "1.c5 Kd5 (1...f5 2.c8 f4 {<main>}) 2.c6 *"),
                                  PgnOf(kRunningPawn, "1.c5 {<eg>} Kd5 2.c8 *"),
                                  TableOf(kRunningPawn, "1.c5 A) 1...Kd5 2.c6 B) 1...f5 2.c8"),
                                  TableOf(kRunningPawn, "1.c5 A) 1...Kd5 2.c6 B) 1...c8 2.c6"),
                                  TableOf(kRunningPawn, "1.Ke7? f5 1.c8!")}) {
    EXPECT_TRUE(FailsWith(ReadStudy(file).fault, "c8")) << file;
  }
}

}  // namespace
}  // namespace miner
