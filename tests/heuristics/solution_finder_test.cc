#include <gtest/gtest.h>

#include <algorithm>

#include "chess/motifs/mate_picture.h"
#include "chess/notation/pgn_writer.h"
#include "chess/notation/san.h"
#include "heuristics/lines/real_defence.h"
#include "heuristics/lines/solution_finder.h"
#include "heuristics/scoring/appeal.h"
#include "heuristics/scoring/solution_score.h"
#include "heuristics/study/study_game.h"
#include "tests/support/literals.h"
#include "tests/support/status.h"
#include "tests/support/tables.h"

namespace miner {
namespace {

Position SaavedrasStart() { return Fen("Kb6 Pc6 - Ka1 Rd5"); }
constexpr const char* kSaavedrasLine = "c7 Rd6+ Kb5 Rd5+ Kb4 Rd4+ Kb3 Rd3+ Kc2 Rd4 c8=R Ra4 Kb3";

double MeritOf(const char* fen, const char* move) {
  return Unwrap(
      MoveMerit(TestTables(), Goal::kWin, Fen(fen), {San(Fen(fen), move), Standing::kOnlyMove}));
}

std::vector<Theme> ThemesIn(Goal goal, const Position& start, const char* line) {
  return Unwrap(FindThemes(TestTables(), goal, start, SanLine(start, line)));
}

TEST(BestSolution, GoesThroughSaavedrasMinorDualToTheUnderPromotion) {
  SolutionFinder finder(TestTables(), Goal::kWin);
  const MainLine line = Unwrap(finder.Find(SaavedrasStart()));
  ASSERT_GE(line.moves.size(), 13U);
  EXPECT_EQ(line.moves[6].standing, Standing::kMinorDual);
  EXPECT_EQ(line.moves[10].move.promotion, Role::kRook);
}

TEST(Themes, TheLosersIdleUnderPromotionIsNoTheme) {
  const auto has_theme = [](const char* line) {
    return std::ranges::count(ThemesIn(Goal::kWin, Fen("4N3/8/8/8/2B4K/8/6p1/7k w"), line),
                              Theme::kUnderPromotion) > 0;
  };
  EXPECT_FALSE(has_theme("Kh3 g1=B Bd5"));
  EXPECT_TRUE(has_theme("Kh3 g1=N Kg3"));
}

TEST(BestSolution, BlackDefendsSoAsToShowTheIdeas) {
  SolutionFinder finder(TestTables(), Goal::kWin);
  const auto ends_of = [&finder](const Position& start) {
    const MainLine line = Unwrap(finder.Find(start));
    std::vector<Position> ends = {start.AfterLine(MovesOf(line.moves))};
    for (const std::vector<LineMove>& other : line.others)
      ends.push_back(start.AfterLine(MovesOf(other)));
    return ends;
  };
  const std::vector<Position> mates = ends_of(Fen("k7/8/8/3K4/8/6r1/5r2/1Q6 w"));
  EXPECT_NE(std::ranges::adjacent_find(mates, IsEcho), mates.end());
  EXPECT_TRUE(
      std::ranges::any_of(ends_of(Fen("8/6P1/8/8/7k/1R6/r1K5/8 w")), [](const Position& end) {
        return Unwrap(ForcedUnderPromotion(TestTables(), Goal::kWin, end)).has_value();
      }));
}

TEST(BestSolution, BlackDoesNotUnderPromoteOnlyToBeTaken) {
  SolutionFinder finder(TestTables(), Goal::kWin);
  MainLine found = Unwrap(finder.Find(Fen("Kg6 Rd3 - Ka4 Pb4")));
  ASSERT_GT(found.moves.size(), 4U);
  found.others.push_back(found.moves);
  for (const std::vector<LineMove>& line : found.others) {
    for (std::size_t ply = 1; ply + 1 < line.size(); ply += 2)
      EXPECT_FALSE(line[ply].move.promotion == Role::kRook &&
                   line[ply + 1].move.to == line[ply].move.to);
  }
}

TEST(BestSolution, ACookedPositionHasNoLine) {
  SolutionFinder finder(TestTables(), Goal::kWin);
  const MainLine line = Unwrap(finder.Find(Fen("Ka1 Qb1 - Ke5")));
  EXPECT_EQ(line.key, Standing::kCook);
  EXPECT_TRUE(line.moves.empty());
}

TEST(BestSolution, ALineIsConfirmedOnlyIfEveryMoveHolds) {
  const SolutionFinder finder(TestTables(), Goal::kWin);
  const auto length = [&finder](const char* line) {
    return Unwrap(finder.Confirm(SaavedrasStart(), SanLine(SaavedrasStart(), line))).moves.size();
  };
  EXPECT_EQ(length(kSaavedrasLine), 13U);
  EXPECT_EQ(length("c7 Rd6+ Kb7"), 0U);
}

TEST(SolutionScore, ObviousMovesEarnNextToNothing) {
  const double under_promotion = MeritOf("Kc2 Pc7 - Ka1 Rd4", "c8=R");
  EXPECT_GT(under_promotion, 0.9);
  EXPECT_LT(MeritOf("Kc2 Pc7 - Ka1 Rd3", "Kxd3"), 0.1);
  EXPECT_LT(MeritOf("Kh1 Pa5 - Ke4", "a6"), under_promotion / 3);
}

TEST(Appeal, AnOfferIsASacrificeAndAnExchangeIsNot) {
  const Position position = Fen("Kc2 Rd1 - Kc8 Rd8");
  EXPECT_TRUE(IsSacrifice(position, San(position, "Rd7")));
  EXPECT_FALSE(IsSacrifice(position, San(position, "Rxd8+")));
  EXPECT_FALSE(IsSacrifice(position, San(position, "Rd2")));
}

TEST(Themes, ClassicsShowTheirIdeas) {
  EXPECT_EQ(ThemesIn(Goal::kWin, SaavedrasStart(), kSaavedrasLine),
            (std::vector{Theme::kUnderPromotion, Theme::kStalemate, Theme::kSwitchback,
                         Theme::kSystematicMovement}));
  EXPECT_EQ(ThemesIn(Goal::kWin, Fen("Ke6 Pd4 - Kb3 Pd5"), "Kxd5"), std::vector<Theme>());
  EXPECT_EQ(ThemesIn(Goal::kWin, Fen("Kd6 Pe5 - Kg5 Pe6"), "Kd7 Kf5 Kd6"),
            (std::vector{Theme::kZugzwang, Theme::kThematicTry, Theme::kSwitchback}));
  EXPECT_EQ(ThemesIn(Goal::kDraw, Fen("Kh1 Rb1 - Ka4 Qf2"), "Rb4+ Kxb4"),
            (std::vector{Theme::kStalemate, Theme::kSacrifice}));
}

TEST(Themes, NamesAreReadLoosely) {
  EXPECT_EQ(Unwrap(ParseThemes("Underpromotion,thematic try")),
            (std::vector{Theme::kUnderPromotion, Theme::kThematicTry}));
  EXPECT_TRUE(FailsWith(ParseThemes("fortress"), "zugzwang"));
}

TEST(RealDefence, ThrowingTheRookAwayIsNone) {
  SolutionFinder finder(TestTables(), Goal::kWin);
  const Position position = Play(SaavedrasStart(), "c7");
  EXPECT_TRUE(Unwrap(IsRealDefence(finder, position, San(position, "Rd6+"))));
  EXPECT_FALSE(Unwrap(IsRealDefence(finder, position, San(position, "Rc5"))));
}

TEST(StudyGame, ReadsLikeAPublishedStudy) {
  const SolutionFinder finder(TestTables(), Goal::kWin);
  const Position start = SaavedrasStart();
  const MainLine line = Unwrap(finder.Confirm(start, SanLine(start, kSaavedrasLine)));
  const std::string text =
      ToMoveText(Unwrap(ComposeStudy(TestTables(), Goal::kWin, start, line.moves)));
  EXPECT_TRUE(Contains(text, "6.c8=R!"));
  EXPECT_TRUE(Contains(text, "6.c8=Q? Rc4+! 7.Qxc4"));
  EXPECT_TRUE(Contains(text, "<eg>"));
}

}  // namespace
}  // namespace miner
