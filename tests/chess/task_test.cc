// What a file says is used, or else named in a warning.
#include "tests/chess/studies.h"

namespace miner {
namespace {

TEST(Task, CountsWhereverAFilePlainlyGivesIt) {
  constexpr Stipulation kWin = Stipulation::kWin;
  constexpr Stipulation kDraw = Stipulation::kDraw;
  const auto pgn = [](const std::string& rest) { return PgnOf(kRetiFen, rest); };
  for (const auto& [file, task] : std::vector<std::pair<std::string, Stipulation>>{
           {pgn("{White to play and win! (Once only a draw.)} 1.Kg7 *"), kWin},
           {pgn("{White to move and force a draw} *"), kDraw},
           {pgn("{Réti 1921, draw} *"), kDraw},
           {pgn("{Les Blancs jouent et gagnent} *"), kWin},
           {pgn("{Белые начинают и делают ничью} *"), kDraw},
           {pgn("{Can White win?} *"), Stipulation::kUnknown},
           {pgn("{Mate in 3} 1-0"), Stipulation::kOtherTask},
           {"{White to play and win}\n" + pgn("*"), kWin},
           {pgn("[Event \"No. 7: White to play and draw\"] *"), kDraw},
           {pgn("[Event \"1st prize (Town)#264\"] *"), Stipulation::kUnknown},
           {pgn("[Event \"#3\"] *"), Stipulation::kUnknown},
           {pgn("[goal \"+\"] *"), kWin},
           {pgn("[Site \"Draw\"] *"), Stipulation::kUnknown},
           {pgn("[Result \"0.5-0.5\"] *"), kDraw},
           {pgn("1.Kg7 0,5-0,5"), kDraw},
           {pgn("1.Kg7 ½ – ½"), kDraw},
           {pgn("1.Kg7 1 - 0"), kWin},
           {pgn("1.Kg7 with a win *"), kWin},
           {pgn("1.Kg7 * draws"), kDraw},
           {TableOf(kRetiFen, "1.Kg7 h4 2.Kf6 ="), kDraw},
           {"fen,stip\n" + kRetiFen + ",'+", kWin},
           {kRetiFen + " c0 \"White to play and win\";", kWin},
           {"7K/8/k1P5/7p/8/8/8/8\u00A0w – – c0\u00A0“White to play and win”;", kWin},
           {kRetiFen + " White draws", kDraw}}) {
    const GameRecord record = ReadStudy(file);
    EXPECT_OK(record.fault) << file;
    EXPECT_EQ(TaskIn(record), task) << file;
    EXPECT_EQ(WarningsIn(record), "") << file;
  }
}

TEST(Task, MayGiveBlackTheMove) {
  EXPECT_EQ(ReadStudy(kSaavedraBoard + " Black to move, White wins").game.value().start().turn(),
            Color::kBlack);
}

TEST(Task, IsBlacksOnlyWhereTheFileSaysSo) {
  const std::string fen = kSaavedraBoard + " b - -";
  for (const std::string& file :
       {PgnOf(fen, "{Black to play and draw} 1/2-1/2"), PgnOf(fen, "0-1"), fen + " Black draws",
        fen + " bm Rd6;", "fen,task\n" + fen + ",Schwarz zieht und hält remis"})
    EXPECT_EQ(HeadingOf(ReadStudy(file).game.value()).side, Color::kBlack) << file;
  for (const std::string& file :
       {PgnOf(fen, "1/2-1/2"), PgnOf(fen, "{Black to move. Draw} *"), fen + " BTM, draw", fen,
        PgnOf(fen, "{Black to move, White draws} *"), fen + " bm Rd6; c9 \"1-0\";"})
    EXPECT_EQ(HeadingOf(ReadStudy(file).game.value()).side, Color::kWhite) << file;
}

TEST(WhatIsNotUsed, IsNamedInAWarning) {
  const auto pgn = [](const std::string& rest) { return PgnOf(kRetiFen, rest); };
  for (const auto& [file, warning] : std::vector<std::pair<std::string, std::string>>{
           {pgn("[Result \"2-0\"] *"), "the result \"2-0\" is not understood"},
           {pgn("[Result \"1-0\"] 1.Kg7 1/2-1/2"), "but the Result tag says 1-0"},
           {pgn("{White to play and win} 1/2-1/2"), "the first comment says \"win\""},
           {pgn("1.Kg7 1-0 0-1"), "the second result, 0-1, is not used"},
           {pgn("1.Kg7 *\nwins"), "\"wins\" belongs to no game"},
           {pgn("1.Kg7 h4; Kf6\n*"), "a semicolon makes a comment of \"Kf6\""},
           {pgn("[White \"A\"][White \"B\"] *"), "a second White tag replaces \"A\""},
           {"fen,task\n" + kRetiFen + ",Remíza", "the task \"Remíza\" is not understood"},
           {"fen,theme\n" + kRetiFen + ",x", "the column \"theme\" is not used"},
           {"fen,,year\n" + kRetiFen + ",x,1921", "the column number 2 is not used"},
           {"Wins\nfen,year\n" + kRetiFen + ",1921", "\"Wins\" stands above the header"},
           {"# White to play and win\n" + kRetiFen, "sets no task"},
           {"fen,date\n" + kRetiFen + ",36526", "the date \"36526\" names no likely year"},
           {kRetiFen + " am c7;", "the operation \"am\" is not used"}}) {
    const GameRecord record = ReadStudy(file);
    EXPECT_OK(record.fault) << file;
    EXPECT_TRUE(Contains(WarningsIn(record), warning));
  }
}

TEST(Year, BecomesAPgnDate) {
  for (const std::string& file : {kRetiFen + " year 1921;", "fen;year\n" + kRetiFen + ";1921"})
    EXPECT_EQ(ReadStudy(file).game.value().TagValue("Date"), "1921.??.??");
}

TEST(TableOfValues, GivesItsResultsForTheSideToMove) {
  EXPECT_EQ(TaskIn(ReadStudy("fen,result,dtz\n" + kSaavedraBoard + " b,win,3")),
            Stipulation::kBlackWins);
}

}  // namespace
}  // namespace miner
