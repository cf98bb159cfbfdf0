#include "miner/composing/composition.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "chess/notation/fen.h"
#include "heuristics/scoring/solution_score.h"
#include "heuristics/study/soundness.h"
#include "tests/support/literals.h"
#include "tests/support/random_chess.h"
#include "tests/support/status.h"
#include "tests/support/tables.h"

namespace miner {
namespace {

Position EndOfReti() { return Fen("Kf6 Pc6 - Kb6 Ph4"); }

Composition ComposedWith(Wishes wishes) {
  wishes.most_men = 4;
  wishes.most_moves = 2;
  return Unwrap(Compose(
      TestTables(), nullptr, nullptr,
      {.workshop = {.finales = {{EndOfReti()}}, .wishes = wishes, .budget = 5000}, .rounds = 8}, {},
      nullptr));
}

// The line's moves are taken back from its end, whether or not they are good.
Sketch SketchOfLine(const char* fen, const char* text) {
  const std::vector<Move> line = SanLine(Fen(fen), text);
  const std::vector<Position> positions = PositionsAlong(Fen(fen), line);
  Sketch sketch{.start = positions.back(), .line = {}};
  for (std::size_t ply = line.size(); ply-- > 0;)
    sketch = Lengthened(sketch, {line[ply], positions[ply]});
  return sketch;
}

TEST(Composition, EachStudyIsSoundFitToPrintAndUnlikeTheOthers) {
  const Composition composition = ComposedWith({});
  ASSERT_GT(composition.studies.size(), 1);
  std::set<std::string> plays;
  for (const auto& [sketch, study, game, is_finished] : composition.studies) {
    SCOPED_TRACE(ToFen(study.position));
    EXPECT_EQ(Unwrap(JudgeStudy(TestTables(), study.position, study.Moves(),
                                {.goal = Goal::kDraw, .extend = false, .remarks = false}))
                  .verdict,
              Verdict::kSound);
    EXPECT_EQ(study.position.AfterLine(MovesOf(sketch.Prelude())), EndOfReti());
    EXPECT_FALSE(study.position.InCheck());
    EXPECT_FALSE(study.Moves().front().IsCapture());
    EXPECT_TRUE(is_finished);
    std::string squares;
    for (const LineMove& step : sketch.Prelude()) squares += step.move.to.Name();
    EXPECT_TRUE(plays.insert(squares).second);
  }
}

TEST(Composition, TheComposerDictatesAndForbidsTakeBacks) {
  Wishes wishes;
  for (const char* text : {"Ka6-b6", "Kg7-f6", "h4", "Kh8-g7"})
    wishes.dictated.push_back(Unwrap(ParseTakeBack(text)));
  EXPECT_EQ(ComposedWith(wishes).studies.at(0).study.position, Fen("Kh8 Pc6 - Ka6 Ph5"));

  const Composition without = ComposedWith({.forbidden = {Unwrap(ParseTakeBack("Kb6"))}});
  ASSERT_FALSE(without.studies.empty());
  for (const ComposedStudy& composed : without.studies) {
    for (const LineMove& step : composed.sketch.Prelude())
      EXPECT_NE(step.move.to, SquareNamed("b6"));
  }
}

TEST(Composition, SaysWhichWishItCouldNotMeet) {
  EXPECT_EQ(ComposedWith({.sacrifice = Sacrificer::kWhite}).setback.nearest_miss,
            Shortfall::kSacrifice);
  EXPECT_EQ(ComposedWith({.dictated = {Unwrap(ParseTakeBack("Qa1"))}}).setback.dictated, "Qa1");
}

TEST(Sketch, CountsOnlyRealSacrifices) {
  const auto counts = [](const char* fen, const char* line) {
    const Sketch sketch = SketchOfLine(fen, line);
    return std::pair(sketch.sacrifices[Color::kWhite], sketch.sacrifices[Color::kBlack]);
  };
  EXPECT_EQ(counts("Kb1 Rh1 Nf4 - Kg7 Qe5 Pa5", "Rh8 Kxh8 Ng6+"), std::pair(1, 0));
  EXPECT_EQ(counts("Kb1 Rd1 Rd2 - Kg8 Ra8", "Rd8+ Rxd8 Rxd8+"), std::pair(0, 0));
  EXPECT_EQ(counts("Kb1 Rd1 - Kg8 Re2", "Rd8+ Re8 Rxe8+"), std::pair(0, 0));
  EXPECT_EQ(counts("Kb1 Pd6 - Kg8 Re2", "d7 Rb2+ Kxb2"), std::pair(0, 1));
}

TEST(Sketch, NamesWhatComposersWouldNotPrint) {
  EXPECT_EQ(BlemishOf(SketchOfLine("Kb1 Pd6 - Kg8 Re1", "Kc2")), Blemish::kCheck);
  EXPECT_EQ(BlemishOf(SketchOfLine("Kb1 Pd6 - Kg8 Rc2", "Kxc2")), Blemish::kCapturingKey);
  EXPECT_EQ(BlemishOf(SketchOfLine("Kb1 Pd6 - Kg8 Nc2", "d7 Kf7 Kxc2")), Blemish::kIdleVictim);
  EXPECT_EQ(BlemishOf(SketchOfLine("Kb1 Pd6 - Kg8 Re2", "d7 Rb2+ Kxb2")), std::nullopt);
}

TEST(Sketch, APieceThatComesByAnotherRoadMakesOnlyAVariant) {
  const auto sign = [](const char* fen, const char* line) {
    return SignOf(SketchOfLine(fen, line), Likeness::kSquares);
  };
  const std::uint64_t by_b8 = sign("Kh1 Rb1 - Kg7 Qe8", "Rb8 Kh7 Rxe8");
  EXPECT_EQ(by_b8, sign("Kh1 Ra1 - Kg7 Qe8", "Ra8 Kh7 Rxe8"));
  EXPECT_NE(by_b8, sign("Kh1 Qb1 - Kg7 Qe8", "Qb8 Kh7 Qxe8"));
  EXPECT_NE(sign("Kh1 Rb1 - Kg7 Qe8", "Rb8 Qxb8"), sign("Kh1 Ra1 - Kg7 Qe8", "Ra8 Qxa8"));
}

TEST(TakeBacks, AreReadAsTheyAreWritten) {
  ForManySeeds([](std::uint64_t seed) {
    RandomChess random(seed);
    const Position position = random.PositionOf(random.MaterialOf(4));
    const auto all = TakeBacksOf({.start = position, .line = {}}, Goal::kWin, Rules::kCodex);
    if (all.empty()) return;
    const Move move = all[random.Below(all.size())].move;
    const TakeBackPattern pattern = Unwrap(ParseTakeBack(TakeBackText(move)));
    for (const TakeBack& other : all) EXPECT_EQ(pattern.Matches(other.move), other.move == move);
  });
  for (const char* text : {"", "K", "Kx", "Kz9", "Nf3 Nf6"})
    EXPECT_TRUE(FailsWith(ParseTakeBack(text), "is no take-back")) << text;
}

}  // namespace
}  // namespace miner
