// Families that are solved by bounds, against the same families in whole tables.
#include <gtest/gtest.h>

#include <algorithm>

#include "miner/mining/mining.h"
#include "tests/miner/families.h"
#include "tests/support/literals.h"
#include "tests/support/status.h"
#include "tests/support/tables.h"
#include "tests/support/temp_folder.h"

namespace miner {
namespace {

void ExpectProvedCandidates(const MiningResult& result) {
  MainLineFinder finder(TestTables());
  for (const Candidate& candidate : result.candidates) {
    EXPECT_EQ(candidate.value, Unwrap(TestTables().Probe(candidate.position, Metric::kDtz)));
    Position position = candidate.position;
    ASSERT_FALSE(candidate.line.moves.empty());
    for (const LineMove& step : candidate.line.moves) {
      if (step.kind != LineMove::Kind::kDefence) {
        const MainLine whole = Unwrap(finder.Find(position));
        ASSERT_TRUE(IsUnique(whole.key));
        EXPECT_EQ(whole.moves.front().move, step.move);
        EXPECT_EQ(whole.moves.front().kind, step.kind);
      }
      position = position.After(step.move);
    }
  }
}

TEST(BoundedMining, CountsNoMoreThanIsTrueAndProvesEveryCandidate) {
  MiningRequest request{.family = FamilyOf("KPKP", "b:g"), .pool = 200};
  const MiningResult whole = Unwrap(MineFamily(TestTables(), request));
  const TempFolder folder;
  Tablebase tablebase({.data_dir = folder.path()});
  std::uint64_t open = whole.counts.Positions();
  std::size_t candidates = 0;
  for (const std::uint64_t budget : {0U, 1000U, 3000U, 6000U}) {
    request.budget = budget;
    const MiningResult result = Unwrap(MineFamily(tablebase, request));
    EXPECT_LE(result.bounds.value().spent, budget);
    EXPECT_EQ(result.counts.Positions(), whole.counts.Positions());
    for (const Outcome outcome : ValueCounts::kOutcomes)
      EXPECT_LE(result.counts.Count(outcome), whole.counts.Count(outcome));
    EXPECT_LE(result.counts.open(), open);
    open = result.counts.open();
    ExpectProvedCandidates(result);
    candidates = result.candidates.size();

    // Each deep win that the pool lacks is among those that are said to be open for it.
    const Histogram& wins = whole.counts.Depths(Outcome::kWin);
    const std::uint64_t deep =
        Total(Histogram(wins.lower_bound(result.cut.min_dtz.value()), wins.end()));
    EXPECT_LE(deep, result.funnel.pool + result.bounds->contenders);
  }
  EXPECT_LT(open, whole.counts.Positions() / 5);
  EXPECT_GT(candidates, 0U);
  EXPECT_EQ(tablebase.solved_slices(), 0U);
}

TEST(BoundedMining, TakesWholeTablesWhereTheBudgetAllowsThem) {
  const MiningResult result =
      Unwrap(MineFamily(TestTables(), {.family = FamilyOf("KPK"), .budget = 1'000'000}));
  EXPECT_FALSE(result.bounds);
  EXPECT_EQ(result.counts.open(), 0U);
}

TEST(BoundedMining, RefusesABudgetUnderRulesThatHaveNoBounds) {
  const TempFolder folder;
  Tablebase tablebase({.data_dir = folder.path(), .rules = Rules::kFiftyMove});
  const auto result = MineFamily(tablebase, {.family = FamilyOf("KPKP", "b:g"), .budget = 100});
  EXPECT_EQ(RefusalOf(result.status()).value().cause, Refusal::Cause::kOverBudget);
}

}  // namespace
}  // namespace miner
