#include "heuristics/commentary/commentary.h"

#include <gtest/gtest.h>

#include "chess/notation/fen.h"
#include "chess/play/legal_moves.h"
#include "heuristics/ideas/ending.h"
#include "heuristics/lines/solution_finder.h"
#include "heuristics/scoring/appeal.h"
#include "heuristics/scoring/solution_score.h"
#include "heuristics/taste/take_back_traits.h"
#include "tests/support/literals.h"
#include "tests/support/random_chess.h"
#include "tests/support/status.h"
#include "tests/support/tables.h"

namespace miner {
namespace {

bool Wins(const Position& position) { return Unwrap(Achieves(TestTables(), Goal::kWin, position)); }

TEST(Commentary, EachStatementHoldsInTheTables) {
  SolutionFinder finder(TestTables(), Goal::kWin, {}, Defence::kRichest);
  RandomChess random(1895);
  int tries = 0;
  for (int drawn = 0; drawn < 600; ++drawn) {
    const Position start =
        random.PositionOf(MaterialNamed(drawn % 2 == 0 ? "KPvKP" : "KRvKP"), Color::kWhite);
    const std::vector<Move> line =
        Wins(start) ? MovesOf(Unwrap(finder.Find(start)).moves) : std::vector<Move>();
    if (line.empty()) continue;
    SCOPED_TRACE(ToFen(start));
    const std::vector<Position> positions = PositionsAlong(start, line);
    const Commentary said = Unwrap(CommentOn(TestTables(), Goal::kWin, start, line));
    EXPECT_TRUE(!said.threat || Wins(positions[1].After(Move::Pass()).After(*said.threat)));
    EXPECT_TRUE(!said.black_threat || !Wins(start.After(Move::Pass()).After(*said.black_threat)));
    for (const std::size_t ply : said.zugzwangs)
      EXPECT_FALSE(Wins(positions[ply + 1].After(Move::Pass())));
    for (const FailedTry& attempt : said.tries) {
      ++tries;
      Position reached = positions[attempt.ply];
      for (const Move& move : attempt.play) {
        const MoveList legal = LegalMoves(reached);
        ASSERT_EQ(std::ranges::count(legal, move), 1);
        reached = reached.After(move);
        EXPECT_FALSE(Wins(reached));
      }
      EXPECT_EQ(attempt.point == FailedTry::Point::kStalemate, IsStalemate(reached));
    }
  }
  EXPECT_GT(tries, 10);
}

TEST(Commentary, ATryIsPlayedOnToTheStalemate) {
  const Position start = Fen("Kc2 Pc7 - Ka1 Rd4");
  const Commentary said =
      Unwrap(CommentOn(TestTables(), Goal::kWin, start, SanLine(start, "c8=R Ra4 Kb3")));
  EXPECT_EQ(said.tries.at(0).play, SanLine(start, "c8=Q Rc4+ Qxc4"));
  EXPECT_EQ(said.tries.at(0).point, FailedTry::Point::kStalemate);
}

TEST(Commentary, TheOnlyLegalMoveIsNoSacrifice) {
  const Position forced = Fen("Kh1 Rd2 Pg2 Ph2 - Kg8 Ra1");
  EXPECT_FALSE(IsSacrifice(forced, San(forced, "Rd1")));
  const Position free = Fen("Kh1 Rd2 Pg2 Ph3 - Kg8 Ra1");
  EXPECT_TRUE(IsSacrifice(free, San(free, "Rd1")));
}

TEST(Taste, WeighsEachTraitByTheGoal) {
  const Taste taste("checks\t1.5\t-1\ntakes\t0.25\t0\n");
  Traits traits;
  traits.Note("checks", 2);
  traits.NoteIf("takes", true);
  EXPECT_EQ(taste.Weigh(Goal::kWin, traits), 3.25);
  EXPECT_EQ(taste.Weigh(Goal::kDraw, traits), -2);
}

// When this fails, fit the weights anew.
TEST(Taste, HasAWeightForEachTraitOfATakeBack) {
  ForManySeeds([](std::uint64_t seed) {
    RandomChess random(seed);
    const Position start = random.PositionOf(random.MaterialOf(6));
    std::vector<Move> line;
    while (const std::optional<Move> move =
               line.size() < 5 ? random.MoveIn(start.AfterLine(line)) : std::nullopt)
      line.push_back(*move);
    if (line.empty()) return;
    const Traits traits = TraitsOfTakeBack(start, line[0], std::span(line).subspan(1));
    for (const Traits::Trait& trait : traits.all())
      EXPECT_TRUE(TasteInTakeBacks(start.turn()).Knows(trait.name)) << trait.name;
  });
}

}  // namespace
}  // namespace miner
