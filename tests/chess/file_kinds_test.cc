// The files that other programs and composers' letters bring.
#include "tests/chess/studies.h"

namespace miner {
namespace {

using std::string_literals::operator""s;

const std::string kEntryFen = "8/3K1p2/8/4k3/2P5/8/8/8 w - - 0 1";

std::string StudySummary(const GameRecord& record) {
  if (!record.fault.ok()) return std::string(record.fault.message());
  const Game& game = record.game.value();
  const StudyHeading heading = HeadingOf(game);
  return absl::StrCat(heading.Title(), "|", ToFen(game.start()), "|",
                      StipulationName(heading.stipulation), "|", game.MainLine().size());
}

TEST(FileKind, GivesTheSameStudy) {
  for (const std::string& file :
       {"Jane Doe, original 2020\nWhite: Kd7, Pc4 (2)\nBlack: Ke5, Pf7 (2)\nWin\n1.c5 Kd5 2.c6."s,
        "Dear judge,\n\nhere is my entry.\n\n1. Jane Doe (2020)\n\nFEN: " + kEntryFen +
            "\n\nWhite to play and win\n\nSolution:\n1.c5 Kd5\n2.c6\n\nRegards, 555 0100\n",
        "> Author: Jane Doe\n> Source: Example 2020\n> Weiß: Kd7, Bc4\n> Schwarz: Ke5, Bf7\n> "
        "Gewinn\n> 1.c5 Kd5 2.c6\n"s,
        "[White\n\"Jane Doe\"] [\nDate \"2020\"] [FEN\n\"" + kEntryFen + "\"\n] 1.c5 Kd5 2.c6 1-0",
        kEntryFen + " composer \"Jane Doe\"; year 2020; pv c5 Kd5 c6; win\0\n"s}) {
    const GameRecord record = ReadStudy(file);
    EXPECT_EQ(StudySummary(record), "Jane Doe, 2020|" + kEntryFen + "|win|3") << file;
    EXPECT_EQ(WarningsIn(record), "") << file;
  }
}

TEST(TypedEntries, ArePartedAtTheirHeadings) {
  const std::vector<GameRecord> records =
      ReadStudies("Doe, Jane\n" + kEntryFen + "\n1.c5 Kd5\nwins\n\nRichard Roe\nDraw\n" + kRetiFen +
                  "\n1.Kg7\nJane Roe\nWhite: Kd7, Pc4 (3)\nBlack: Ke5\n");
  ASSERT_EQ(records.size(), 3);
  EXPECT_EQ(StudySummary(records[0]), "Doe, Jane|" + kEntryFen + "|win|2");
  EXPECT_EQ(StudySummary(records[1]), "Richard Roe|" + kRetiFen + "|draw|1");
  EXPECT_TRUE(FailsWith(records[2].fault, "file:11: "));
  EXPECT_TRUE(FailsWith(records[2].fault, "\"(3)\" does not fit the 2 men given"));
}

TEST(TypedEntries, WithoutAPositionAreNoGameOfChess) {
  EXPECT_FALSE(ReadStudy("[White \"Doe\"]\n1.c5 Kd5 1-0").setup);
}

TEST(LucasChess, SetsItsTaskForTheSideToMove) {
  EXPECT_EQ(StudySummary(ReadStudy(kEntryFen + "|A <b>study</b><br>Win|1.c5 Kd5 2.c6")),
            "|" + kEntryFen + "|win|3");
  EXPECT_EQ(TaskIn(ReadStudy(kSaavedraBoard + " b|Win|")), Stipulation::kBlackWins);
}

TEST(Popeye, GivesEachProblemItsPositionAndTask) {
  const std::vector<GameRecord> records = ReadStudies(
      "begi\nauth Jane Doe\norig Example 2020\npiec whit kd7 pc4\n  blac ke5 pf7\nopti try beep 2\n"
      "stip #16 next forsyth 7K/8/k1P5/7p/8/8/8/8 stip =\nNextProblem\n"
      "Pieces white Ka1 black Kh8 Condition Circe\nEndProblem\n");
  ASSERT_EQ(records.size(), 3);
  EXPECT_EQ(StudySummary(records[0]), "Jane Doe, 2020|" + kEntryFen + "|other|0");
  EXPECT_EQ(StudySummary(records[1]), "|" + kRetiFen + "|draw|0");
  EXPECT_TRUE(FailsWith(records[2].fault, "file:9: the condition \"Circe\" is not orthodox"));
}

TEST(Epd, UsesItsBestMoves) {
  const std::string fen = "7K/8/k1P5/7p/8/8/8/8 w - - ";
  EXPECT_EQ(HeadingOf(ReadStudy(fen + "bm #13;").game.value()).task, "Mate in 13");
  EXPECT_EQ(HeadingOf(ReadStudy(fen + "bm #-2;").game.value()).task, "Mated in 2");
  const GameRecord two = ReadStudy(fen + "bm Kg7 c7;");
  EXPECT_EQ(MovesIn(two), "1.Kg7 (1.c7 {<or>})");
  EXPECT_TRUE(Contains(WarningsIn(two), "bm names several moves"));
  EXPECT_TRUE(Contains(WarningsIn(ReadStudy(fen + "bm c7; pv Kg7;")), "is not used"));
}

TEST(GermanList, HasPawnsForB) {
  for (const char* const list : {"wKd7, wBc4, sKe5, sBf7", "Weiß: Kd7 Bc4 Schwarz: Ke5 Bf7"})
    EXPECT_EQ(ToFen(Unwrap(ParseFen(list))), kEntryFen);
  EXPECT_EQ(Unwrap(ParseFen("wKd7 wBc4 bKe5")).board().Of(Role::kBishop).Count(), 1);
}

TEST(OtherFormat, GetsOneMessageThatNamesIt) {
  for (const auto& [name, bytes, message] : std::vector<std::array<std::string, 3>>{
           {"a.cbh", "\0\0,\0.\1"s, "a.cbh is a ChessBase database, which miner does not read; in"},
           {"a", "[\n {\n  \"fen\": \"" + kEntryFen + "\"\n }\n]\n", "is JSON"},
           {"a", "{\"fen\": \"" + kEntryFen + "\"}\n{\"fen\": \"\"}\n", "is JSON"},
           {"a.xlsx", "PK\3\4\0\0\0"s, "is a spreadsheet"},
           {"a.pgn", "PK\3\4\0\0\0"s, "is a packed archive"},
           {"a.pgn", "<!DOCTYPE html>\n<html>\n", "is a web page"},
           {"a", "AnfangProblem\nSteine weiss Kd7\n", "Popeye's input in German"},
           {"a", "Dear judge,\nplease find\nnothing attached\n",
            "is in no form that miner reads"}}) {
    StudyReader reader(TextInput::FromBytes(bytes, name));
    EXPECT_FALSE(reader.Next()) << message;
    EXPECT_TRUE(FailsWith(reader.status(), message));
  }
}

}  // namespace
}  // namespace miner
