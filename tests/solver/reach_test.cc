#include <gtest/gtest.h>

#include "miner/composing/reach.h"
#include "miner/mining/only_move_runs.h"
#include "solver/planning/solving_budget.h"
#include "solver/proofs/choice_of_source.h"
#include "tests/solver/scratch_tables.h"
#include "tests/support/literals.h"
#include "tests/support/status.h"

namespace miner {
namespace {

using Cause = Refusal::Cause;

TEST(Reach, IsRefusedAlikeToAProbeAStudyAndAComposer) {
  struct Row {
    const char* fen;
    std::uint64_t memory_bytes;
    Cause cause;
  };
  for (const Row& row : {Row{"Ka1 Rb1 Nc1 Bd1 - Kh8 Rg8 Nf8 Be8", kNoLimit, Cause::kBeyondSolver},
                         Row{"Ka1 Rb1 Pc2 - Kh8 Rg8 Pg7", kNoLimit, Cause::kOverBudget},
                         Row{"Ka1 Rb1 Bd1 - Kh8 Rg8", 40 << 20, Cause::kTooLittleMemory}}) {
    ScratchTables tables;
    tables.options().memory_bytes = row.memory_bytes;
    tables.options().rules = Rules::kStalemateHalf;  // It has no bounds to go on with.
    Tablebase tablebase = tables.Open();
    const Slice slice = Slice::Of(Fen(row.fen).board());
    for (const absl::Status& status :
         {Unwrap(ChooseSource(tablebase, {{&slice, 1},
                                          tablebase.EstimateWithMoves(slice, Metric::kDtz),
                                          kMostTilesUnasked}))
              .obstacle,
          SolvingBudget(tablebase, kDefaultSolvingBudget).Require({&slice, 1}),
          Reach::Around(tablebase, Fen(row.fen), Purpose("search"), kDefaultExploringBudget)
              .status()}) {
      EXPECT_TRUE(IsOutOfReach(status)) << status;
      EXPECT_EQ(RefusalOf(status).value().cause, row.cause) << status;
    }
    EXPECT_TRUE(std::filesystem::is_empty(tables.path()));
  }
}

TEST(Reach, IsGrantedAtJustTheBudgetThatARefusalNames) {
  const ScratchTables tables;
  Tablebase tablebase = tables.Open();
  const std::vector<Slice> slices = SlicesOf(MaterialNamed("KRvKP"));
  const std::uint64_t needed =
      RefusalOf(SolvingBudget(tablebase, 1).Require(slices)).value().needed;
  EXPECT_FALSE(Unwrap(SolvingBudget(tablebase, needed - 1).Admit(slices)));
  EXPECT_TRUE(Unwrap(SolvingBudget(tablebase, needed).Admit(slices)));
}

TEST(Reach, OnAFullDiskIsNothingThatACallerMayPassOver) {
  const TempFolder folder;
  const ReachLimits limits{.data_dir = folder.path() / "not yet made"};
  EXPECT_OK(CheckReach({.disk_bytes = 1}, limits));
  const absl::Status status = CheckReach({.disk_bytes = kNoLimit}, limits);
  EXPECT_EQ(RefusalOf(status).value().cause, Cause::kDiskFull);
  EXPECT_FALSE(IsOutOfReach(status));
}

TEST(Reach, OfRankingShrinksWithTheMemoryAndSaysSo) {
  ScratchTables tables;
  Tablebase tablebase = tables.Open();
  const FamilyTiles tiles = Unwrap(FamilyTiles::Of({.material = MaterialNamed("KPvKP")}));
  ASSERT_OK(tiles.Solve(tablebase, Metric::kResult));
  const auto find = [&](std::uint64_t memory_bytes, Progress* progress) {
    return FindOnlyMoveRuns(
               tiles, tablebase, Outcome::kWin, [](std::size_t /*run*/) { return 1U; },
               memory_bytes, progress)
        .status();
  };
  EXPECT_TRUE(IsOutOfReach(find(25 << 20, &tables)));
  EXPECT_TRUE(tables.warnings().empty());
  EXPECT_OK(find(40 << 20, &tables));
  EXPECT_TRUE(Contains(tables.warnings().at(0), "for want of memory"));
  StopAtPoll stop(3000);
  EXPECT_TRUE(absl::IsCancelled(find(1 << 30, &stop)));
}

TEST(Reach, MayBeDeniedToTheLargestTablesAlone) {
  const Slice six = Slice::Of(Fen("Ka1 Qb3 Qc4 - Kh8 Qg5 Qf5").board());
  const Slice five = Slice::Of(Fen("Ka1 Qb3 Rc4 - Kh8 Qg5").board());
  Tablebase tablebase({.data_dir = "unused", .memory_bytes = std::uint64_t{16} << 30});
  EXPECT_TRUE(Unwrap(SolvingBudget(tablebase, kDefaultSolvingBudget).Admit({&six, 1})));
  SolvingBudget frugal(tablebase, kDefaultSolvingBudget);
  frugal.SpareLargestTables();
  EXPECT_FALSE(Unwrap(frugal.Admit({&six, 1})));
  EXPECT_TRUE(Unwrap(frugal.Admit({&five, 1})));
}

}  // namespace
}  // namespace miner
