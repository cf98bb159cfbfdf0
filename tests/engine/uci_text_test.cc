#include "engine/uci_text.h"

#include <gtest/gtest.h>

#include "tests/support/literals.h"
#include "tests/support/random_chess.h"

namespace miner {
namespace {

std::optional<UciAnswer> AnswerTo(std::initializer_list<const char*> lines) {
  UciAnswerReader reader;
  bool has_ended = false;
  for (const char* line : lines) has_ended = reader.Read(line);
  EXPECT_TRUE(has_ended);
  return reader.answer();
}

UciAnswer Centipawns(int count, const char* moves) {
  return {{Score::Unit::kCentipawns, count}, moves};
}

TEST(UciText, TheLastScoreOfTheFirstLineCounts) {
  EXPECT_EQ(AnswerTo({"info depth 1 score cp 10 pv a2a3",
                      "info  depth 2\tmultipv 1 score cp 25 nodes 9 pv e2e4 e7e5\r",
                      "info depth 2 multipv 2 score cp -5 pv h2h4", "info string score cp 900",
                      "chatter", "info depth 3 currmove a2a3", "bestmove e2e4 ponder e7e5"}),
            Centipawns(25, "e2e4 e7e5"));
}

TEST(UciText, ABoundMovesTheScoreOnlyInItsOwnDirection) {
  const char* exact = "info score cp 100 pv e2e4";
  const char* end = "bestmove e2e4";
  EXPECT_EQ(AnswerTo({exact, "info score cp 150 lowerbound pv e2e4", end}),
            Centipawns(150, "e2e4"));
  EXPECT_EQ(AnswerTo({exact, "info score cp 50 lowerbound pv e2e4", end}), Centipawns(100, "e2e4"));
  EXPECT_EQ(AnswerTo({exact, "info score cp 50 upperbound pv e2e4", end}), Centipawns(50, "e2e4"));
  EXPECT_EQ(AnswerTo({exact, "info score mate 5 upperbound pv e2e4", end}),
            Centipawns(100, "e2e4"));
}

TEST(UciText, AnUpperBoundFarBelowTheLastScoreSpoilsOnlyTheFirstMove) {
  const char* exact = "info score cp 0 pv e2e4";
  const char* bound = "info score mate -4 upperbound pv e2e4";
  EXPECT_EQ(AnswerTo({exact, bound, "bestmove e2e4"}),
            (UciAnswer{{Score::Unit::kMovesToMate, -4}, "e2e4", true}));
  EXPECT_EQ(AnswerTo({exact, bound, exact, "bestmove e2e4"}), Centipawns(0, "e2e4"));
}

TEST(UciText, AMateIsNoNumberOfPawns) {
  EXPECT_EQ(AnswerTo({"info score mate -3 pv e2e4", "bestmove e2e4"}),
            (UciAnswer{{Score::Unit::kMovesToMate, -3}, "e2e4"}));
}

TEST(UciText, TheBestMoveOverrulesTheLine) {
  EXPECT_EQ(AnswerTo({"info score cp 1 pv e2e4 e7e5", "bestmove d2d4"}), Centipawns(1, "d2d4"));
}

TEST(UciText, AScoreThatIsNoNumberIsNone) {
  EXPECT_EQ(AnswerTo({"info score cp lots", "info score", "info score cp 99999999999", "bestmove"}),
            std::nullopt);
}

TEST(UciText, CastlingIsTheKingsMoveAndALineEndsAtAnIllegalMove) {
  const Position start = Fen("4k3/1P6/8/8/8/8/8/4K2R w K");
  const std::vector<Move> line = SanLine(start, "O-O Kd7 b8=N+");
  EXPECT_EQ(ToUci(line), "e1g1 e8d7 b7b8n");
  EXPECT_EQ(ParseUciLine(start, "e1g1 e8d7 b7b8n d7c6 g1g2"), line);
}

TEST(UciText, RandomLinesComeBackAsTheyWent) {
  RandomChess random(1921);
  for (int game = 0; game < 100; ++game) {
    const Position start = random.PositionOf(random.MaterialOf(6));
    std::vector<Move> line;
    while (line.size() < 20) {
      const std::optional<Move> move = random.MoveIn(start.AfterLine(line));
      if (!move) break;
      line.push_back(*move);
    }
    ASSERT_EQ(ParseUciLine(start, ToUci(line)), line);
  }
}

}  // namespace
}  // namespace miner
