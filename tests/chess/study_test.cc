#include "chess/notation/study.h"

#include "chess/notation/fen.h"
#include "chess/notation/pgn_writer.h"
#include "chess/notation/san.h"
#include "chess/notation/study_reader.h"
#include "tests/chess/studies.h"
#include "tests/support/status.h"

namespace miner {
namespace {

using Words = std::vector<std::string>;

TEST(Study, ReadsTheHeadingOfHhdb) {
  const std::vector<Tag> tags = {{"Event", "1.p Shakhmaty"},
                                 {"Date", "1932.??.??"},
                                 {"White", "Van_der_Berg=H Grigoriev=N"},
                                 {"Black", "(=0000.11h8a6) (c) AN U2"},
                                 {"Result", "1-0"}};
  const StudyHeading heading = HeadingOf(tags);
  EXPECT_EQ(heading.composers, (Words{"Van der Berg, H", "Grigoriev, N"}));
  EXPECT_EQ(heading.year, 1932);
  EXPECT_EQ(heading.source, "1.p Shakhmaty");
  EXPECT_EQ(heading.stipulation, Stipulation::kDraw);
  EXPECT_EQ(heading.flags, (Words{"c", "AN", "U2"}));
  EXPECT_TRUE(heading.IsFlaggedUnsound());
}

TEST(Study, LetsAFirstCommentSetTheTask) {
  const std::vector<Tag> won = {{"Result", "1-0"}, {"Date", "????.??.??"}, {"White", "?"}};
  EXPECT_EQ(HeadingOf(won, "stipulation: Mate in 12").task, "Mate in 12");
  EXPECT_EQ(HeadingOf(won, "stipulation: Black to move, White draws").stipulation,
            Stipulation::kDraw);
  EXPECT_EQ(HeadingOf(won, "It looks like a draw").stipulation, Stipulation::kWin);
  EXPECT_EQ(HeadingOf({}, "White to play and draw.").stipulation, Stipulation::kDraw);
  EXPECT_EQ(HeadingOf(won).Title(), "");
}

TEST(Study, FindsMainLinesTheirEndsAndTries) {
  const Game game = Unwrap(ParsePgn("[FEN \"" + kRetiFen +
                                    "\"] 1.Kg7 (1.c7 $2 Kb7) (1.Kh7) h4 (1...Kb6 {<ma\nin>} 2.Kf6) "
                                    "(1...Ka7 $2) 2.Kf6 {<eg>} Kb6 *"));
  const std::vector<SolutionLine> lines = SolutionLines(game);
  ASSERT_EQ(lines.size(), 2);
  EXPECT_EQ(ToSanLine(game.start(), game.MovesOf(lines[0].nodes)), (Words{"Kg7", "h4", "Kf6"}));
  EXPECT_TRUE(lines[0].has_marked_end);
  EXPECT_EQ(ToSanLine(game.start(), game.MovesOf(lines[1].nodes)), (Words{"Kg7", "Kb6", "Kf6"}));
  EXPECT_FALSE(lines[1].has_marked_end);
  EXPECT_EQ(ToSanLine(game.start(), game.MovesOf(Tries(game))), Words{"c7"});
}

TEST(StudyReader, ReadsTheSameStudyFromEveryKindOfFile) {
  for (const std::string& bytes : {
           "[White \"R\xE9ti\"]\r\n[Date \"1921\"]\r\n[FEN \"" + kRetiFen +
               "\"]\r\n1.Kg7 h4 1/2-1/2",
           "Composer\tYear\tFEN\tStipulation\tMain line\nRéti\t1921\t" + kRetiFen +
               "\tdraw\tKg7 h4",
           "My list\n\nfen;result;author;year;moves\n;;\n" + kRetiFen +
               ";=;\"Réti\";1921;\"1.Kg7\nh4\"",
           "# mine\n" + kRetiFen + " composer \"Réti\"; year 1921; c9 \"1/2-1/2\"; pv Kg7 h4;\n",
       }) {
    const std::vector<GameRecord> records = ReadStudies(bytes);
    ASSERT_EQ(records.size(), 1) << bytes;
    ASSERT_OK(records[0].fault);
    const Game& game = *records[0].game;
    EXPECT_EQ(ToFen(game.start()), kRetiFen);
    EXPECT_EQ(HeadingOf(game).Title(), "Réti, 1921");
    EXPECT_EQ(HeadingOf(game).stipulation, Stipulation::kDraw);
    EXPECT_EQ(ToMoveText(game), "1.Kg7 h4");
  }
}

TEST(StudyReader, ReportsABadLineAndReadsOn) {
  const std::vector<GameRecord> records = ReadStudies("8/8/8 w\n\nKh8 Pc6 - Ka6 Ph5 draw\n");
  ASSERT_EQ(records.size(), 2);
  EXPECT_TRUE(FailsWith(records[0].fault, "file:1: the FEN \"8/8/8\" has 3 ranks"));
  EXPECT_EQ(records[1].place, "file:3");
  EXPECT_EQ(HeadingOf(*records[1].game).stipulation, Stipulation::kDraw);
}

TEST(StudyReader, KeepsControlCharactersOutOfNamesInEveryKindOfFile) {
  for (const std::string& bytes :
       {"[White \"a\x19z\"][FEN \"" + kRetiFen + "\"] *", "fen,author\n" + kRetiFen + ",a\x19z",
        kRetiFen + " composer \"a\u00A0\x19z\";"}) {
    EXPECT_EQ(HeadingOf(ReadStudies(bytes).at(0).tags).composers, Words{"a z"});
  }
}

TEST(StudyReader, TellsAMissingFileFromABadPosition) {
  EXPECT_TRUE(FailsWith(StudyReader::OpenFileOrPosition("no/such.pgn"), "cannot read no/such.pgn"));
  EXPECT_TRUE(FailsWith(StudyReader::OpenFileOrPosition("8/8/8/8/8/8/8/Kk7 w"), "9 squares"));
  EXPECT_EQ(ToFen(Unwrap(StudyReader::OpenFileOrPosition(kRetiFen)).Next()->game->start()),
            kRetiFen);
}

TEST(StudyReader, CallsAnEmptyFileAnError) {
  StudyReader reader(TextInput::FromBytes("\n", "file"));
  EXPECT_FALSE(reader.Next());
  EXPECT_TRUE(FailsWith(reader.status(), "file holds no study"));
}

TEST(Study, PartsNamesAtTheirInitials) {
  for (const auto& [names, composers] : std::vector<std::pair<std::string, Words>>{
           {"Van Reek=J", {"Van Reek, J"}},
           {"Kok=T Van der Heijden=H", {"Kok, T", "Van der Heijden, H"}},
           {"Doe J, Roe R", {"Doe J", "Roe R"}},
           {"J.Doe, R.P. Roe, NN", {"J.Doe", "R.P. Roe", "NN"}},
           {"Doe, J., Roe, Richard", {"Doe, J.", "Roe, Richard"}},
           {"Doe, Jane", {"Doe, Jane"}},
           {"Van der Doe, Jane M.", {"Van der Doe, Jane M."}},
           {"De Feijter=C & Rusz=Á", {"De Feijter, C", "Rusz, Á"}}}) {
    EXPECT_EQ(HeadingOf(std::vector<Tag>{{"White", names}}).composers, composers);
  }
}

TEST(Study, AnEqualsSignAfterTheFirstWordIsPartOfTheName) {
  const std::vector<Tag> tags = {{"White", "A. Writer <a href=x>"}};
  EXPECT_EQ(HeadingOf(tags).ComposerText(), "A. Writer <a href=x>");
}

}  // namespace
}  // namespace miner
