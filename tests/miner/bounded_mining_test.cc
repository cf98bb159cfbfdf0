// Families that are solved by bounds, against the same families in whole tables.
#include <gtest/gtest.h>

#include <algorithm>
#include <fstream>
#include <set>

#include "heuristics/ideas/ending.h"
#include "heuristics/lines/solution_finder.h"
#include "miner/mining/mining.h"
#include "platform/files/folder_entries.h"
#include "solver/proofs/prover.h"
#include "tests/miner/families.h"
#include "tests/support/literals.h"
#include "tests/support/status.h"
#include "tests/support/tables.h"
#include "tests/support/temp_folder.h"

namespace miner {
namespace {

void ExpectProvedCandidates(const MiningResult& result) {
  SolutionFinder finder(TestTables(), Goal::kWin, Tolerance::Strict(), Defence::kLongestInPhase);
  for (const Candidate& candidate : result.candidates) {
    EXPECT_EQ(candidate.value, Unwrap(TestTables().Probe(candidate.position, Metric::kDtz)));
    Position position = candidate.position;
    ASSERT_FALSE(candidate.line.moves.empty());
    for (const LineMove& step : candidate.line.moves) {
      if (step.standing != Standing::kDefence) {
        const MainLine whole = Unwrap(finder.Find(position));
        ASSERT_TRUE(IsUnique(whole.key));
        EXPECT_EQ(whole.moves.front().move, step.move);
        EXPECT_EQ(whole.moves.front().standing, step.standing);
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

// All that a user is told of it.
auto Findings(const MiningResult& result) {
  std::vector<std::tuple<Position, Plies, std::vector<Move>, Ending::Kind>> candidates;
  for (const Candidate& candidate : result.candidates) {
    candidates.emplace_back(candidate.position, candidate.value.depth, candidate.Moves(),
                            candidate.ending.value_or(Ending()).kind);
  }
  return std::tuple(result.counts.open(), result.counts.Depths(Outcome::kWin),
                    result.funnel.unproved, result.bounds.value().spent, candidates);
}

MiningResult MineIn(const TempFolder& folder, const MiningRequest& request) {
  Tablebase tablebase({.data_dir = folder.path()});
  return Unwrap(MineFamily(tablebase, request));
}

std::size_t FileCount(const TempFolder& folder) { return FilesBelow(folder.path()).size(); }

TEST(BoundedMining, GivesAfterSmallerBudgetsWhatItGivesInAnEmptyStoreAndThenSpendsNothing) {
  for (const Family& family : {FamilyOf("KPKP", "b:g"), FamilyOf("KPPKP", "ab:a", {"wK=c1-h2"})}) {
    const TempFolder used;
    for (const std::uint64_t budget : {300U, 1500U, 6000U}) {
      const MiningRequest request{.family = family, .pool = 50, .budget = budget};
      const auto fresh = Findings(MineIn(TempFolder(), request));
      EXPECT_EQ(Findings(MineIn(used, request)), fresh) << budget;
      const std::size_t files = FileCount(used);
      EXPECT_EQ(Findings(MineIn(used, request)), fresh) << budget;
      EXPECT_EQ(FileCount(used), files) << budget;
    }
  }
}

TEST(BoundedMining, MakesGoodWhatIsDamagedSinceTheSameRun) {
  const MiningRequest request{.family = FamilyOf("KPKP", "b:g"), .pool = 50, .budget = 3000};
  const TempFolder folder;
  const MiningResult first = MineIn(folder, request);
  for (const FolderEntry& file : FilesBelow(folder.path())) {
    if (file.path.extension() != ".bounds") continue;
    std::fstream(file.path, std::ios::binary | std::ios::in | std::ios::out).seekp(16)
        << std::string(file.bytes / 2, 'x');
  }
  EXPECT_LE(MineIn(folder, request).counts.open(), first.counts.open());
}

TEST(BoundedMining, ShowsWhatAFarLargerBudgetHasFound) {
  MiningRequest request{.family = FamilyOf("KPKP", "b:g"), .pool = 50, .budget = 6000};
  const TempFolder folder;
  const std::uint64_t open = MineIn(folder, request).counts.open();
  request.budget = 100;
  const MiningResult small = MineIn(folder, request);
  EXPECT_LE(small.counts.open(), open);
  EXPECT_EQ(Findings(MineIn(folder, request)), Findings(small));
}

TEST(BoundedMining, EndsALineAsWholeTablesDo) {
  const TempFolder folder;
  Tablebase tablebase({.data_dir = folder.path()});
  Prover bounds(tablebase);
  bounds.bounds().ChargeTo(Purpose("endings"), kNoLimit);
  const MiningResult whole =
      Unwrap(MineFamily(TestTables(), {.family = FamilyOf("KPKP", "b:g"), .pool = 60}));
  std::set<Ending::Kind> kinds;
  for (const Candidate& candidate : whole.candidates) {
    const std::vector<Move> moves = candidate.Moves();
    for (std::size_t plies = 1; plies <= moves.size(); plies += 2) {
      const auto kind_by = [&](Oracle& oracle) {
        return Unwrap(EndingOf(oracle, Goal::kWin, candidate.position, {moves.data(), plies})).kind;
      };
      EXPECT_EQ(kind_by(bounds), kind_by(TestTables()));
      kinds.insert(kind_by(bounds));
    }
  }
  EXPECT_TRUE(kinds.contains(Ending::Kind::kPlain) && kinds.contains(Ending::Kind::kOpen));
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
