// Studies judged by bounds, against the same studies in whole tables.
#include <gtest/gtest.h>

#include "solver/proofs/prover.h"
#include "tests/heuristics/judged.h"
#include "tests/support/literals.h"
#include "tests/support/random_chess.h"
#include "tests/support/status.h"
#include "tests/support/temp_folder.h"

namespace miner {
namespace {

StudyJudgement JudgedByBounds(const Position& start, std::span<const Move> line, Goal goal,
                              std::uint64_t budget) {
  const TempFolder folder;
  Tablebase tablebase({.data_dir = folder.path()});
  SolvingBudget no_tables(tablebase, 0);
  Prover proofs(tablebase);
  proofs.ChargeTo(Purpose("the study"), budget);
  return Unwrap(
      JudgeStudy(tablebase, start, line, {.goal = goal, .budget = &no_tables, .proofs = &proofs}));
}

TEST(BoundedStudy, IsSoundOnceTheBudgetSuffices) {
  const Position reti = Fen(kRetiDraw);
  const std::vector<Move> line = SanLine(reti, "Kg7 h4 Kf6 Kb6 Ke5");
  EXPECT_EQ(JudgedByBounds(reti, line, Goal::kDraw, 10).verdict, Verdict::kUndecided);
  const StudyJudgement judgement = JudgedByBounds(reti, line, Goal::kDraw, 1'000'000);
  EXPECT_EQ(judgement.verdict, Verdict::kSound);
  EXPECT_EQ(judgement.enclosure, Knowledge::Of(Outcome::kDraw));
  EXPECT_EQ(JudgedByBounds(reti, line, Goal::kWin, 1'000'000).verdict, Verdict::kBust);
}

// Seven men, of which five are pieces: no bounds reach it.
TEST(BoundedStudy, ForcingPlayIsProvedBySearch) {
  const Position start = Fen("5k2/7K/7R/3q4/2b1R3/8/p7/8 w");
  const StudyJudgement judgement = JudgedByBounds(start, {}, Goal::kDraw, kDefaultSolvingBudget);
  EXPECT_EQ(judgement.verdict, Verdict::kSound);
  EXPECT_EQ(judgement.lines.at(0).moves.at(0).move, San(start, "Rf6+"));
}

// Bounds may find a lesser fault first, but never one that is not there, and never miss one and
// call the study sound.
TEST(BoundedStudy, NeverContradictsWholeTables) {
  RandomChess random(1921);
  int verdicts = 0;
  for (int round = 0; round < 40; ++round) {
    const Position start = random.PositionOf(MaterialNamed("KPvKP"), Color::kWhite);
    const Goal goal = round % 2 == 0 ? Goal::kWin : Goal::kDraw;
    const StudyJudgement found = Unwrap(JudgeStudy(TestTables(), start, {}, {.goal = goal}));
    if (found.verdict == Verdict::kIllegal) continue;
    const std::vector<Move> line = found.game.MovesOf(found.game.MainLine());
    const StudyJudgement whole = Unwrap(JudgeStudy(TestTables(), start, line, {.goal = goal}));
    const StudyJudgement bounded = JudgedByBounds(start, line, goal, 500U << random.Below(7));
    SCOPED_TRACE(testing::PrintToString(start));
    EXPECT_TRUE(bounded.enclosure.value().Allows(whole.outcome.value()));
    if (bounded.verdict == Verdict::kUndecided) continue;
    ++verdicts;
    EXPECT_LE(whole.verdict, bounded.verdict);
    EXPECT_EQ(bounded.verdict == Verdict::kSound, whole.verdict == Verdict::kSound);
  }
  EXPECT_GT(verdicts, 15);
}

}  // namespace
}  // namespace miner
