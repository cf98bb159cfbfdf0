#include "workbench/cluster/task.h"

#include <gtest/gtest.h>

#include "miner/mining/atlas_files.h"
#include "solver/verify/verification.h"
#include "tests/support/literals.h"
#include "tests/support/status.h"
#include "tests/support/tables.h"
#include "tests/support/temp_folder.h"
#include "workbench/cluster/cutting.h"
#include "workbench/cluster/scripts.h"

namespace miner {
namespace {

// By way of their files, and within a round from the last to the first.
std::uint64_t RunAll(const TempFolder& folder, const std::vector<TaskRound>& rounds) {
  Submission written = Unwrap(NewSubmission(folder.path()));
  EXPECT_OK(WriteSubmission(written, rounds, {"", ""}, nullptr));
  const Submission submission = Unwrap(OpenSubmission(folder.path(), std::nullopt));
  std::uint64_t solved = 0;
  for (const JobArray& array : submission.arrays) {
    for (std::size_t index = array.seconds.size(); index-- > 0;)
      solved +=
          Unwrap(RunTask({folder.path()}, Unwrap(submission.LoadTask(array.first_task + index))));
  }
  return solved;
}

TEST(Tasks, SolveEachSliceOnceAndRightly) {
  const TempFolder folder;
  const std::vector slices = {Slice::Of(Fen("Ka1 Pg2 - Kh8 Ph4").board())};
  const auto nothing = [](const SliceJob& /*job*/) { return false; };
  const Plan plan = Unwrap(MakePlan(slices, Rules::kCodex, Metric::kDtz, nothing));
  const std::vector<TaskRound> rounds = CutIntoTasks(StepsOfPlan(plan), Rules::kCodex, 0.02);
  EXPECT_GE(rounds.size(), 3);
  Tablebase tablebase({folder.path()});
  const Cost cost = Unwrap(tablebase.Estimate(slices, Metric::kDtz));
  EXPECT_EQ(RunAll(folder, rounds), cost.slices);
  EXPECT_EQ(RunAll(folder, rounds), 0);
  EXPECT_EQ(Unwrap(Tablebase({folder.path()}).Estimate(slices, Metric::kDtz)).slices_to_solve, 0);
  EXPECT_TRUE(Unwrap(VerifyTables({folder.path()}, {}, std::nullopt, Checking::kByTile)).IsClean());
}

TEST(Tasks, LeaveTheAtlasThatOneProcessFinds) {
  const TempFolder folder;
  const AtlasScope scope{4, Metric::kDtc, true};
  RunAll(folder, CutIntoTasks(Unwrap(PlanAtlas({folder.path()}, scope)), Rules::kCodex, 0.1));
  EXPECT_EQ(CostOfSteps(Unwrap(PlanAtlas({folder.path()}, scope)), Rules::kCodex).thread_seconds,
            0);
  ZugzwangList alone = Unwrap(FindZugzwangs(TestTables(), FamiliesUpTo(4), false));
  ASSERT_OK(AddDepths(TestTables(), alone.zugzwangs, Metric::kDtc));
  const ZugzwangList list = Unwrap(CompleteAtlas({folder.path()}, scope));
  EXPECT_TRUE(list.zugzwangs == alone.zugzwangs);
  EXPECT_EQ(list.Total().half_point, 375);  // As John Beasley counts them.
}

TEST(Atlas, DoesAgainOnlyWhatIsMissingOrDamaged) {
  TempFolder folder;
  const ZugzwangList first = Unwrap(CompleteAtlas({folder.path()}, {3}));
  const std::string file = "zugzwangs/codex/KPvK-result.txt";
  const std::string whole = folder.Read(file);
  for (const std::string& damaged : {whole.substr(0, whole.size() / 2), std::string(),
                                     std::string(whole).replace(whole.find("half"), 4, "full")}) {
    folder.Write(file, damaged);
    std::filesystem::remove_all(folder.path() / "tables");
    EXPECT_EQ(CostOfSteps(Unwrap(PlanAtlas({folder.path()}, {3})), Rules::kCodex).materials_left,
              2);
    EXPECT_TRUE(Unwrap(CompleteAtlas({folder.path()}, {3})).zugzwangs == first.zugzwangs);
  }
}

TEST(Atlas, DropsNoTableThatWasThereBefore) {
  const TempFolder folder;
  const AtlasFiles files(folder.path(), Rules::kCodex);
  Tablebase tablebase({folder.path()});
  const Material rook = MaterialNamed("KRvK");
  ASSERT_OK(tablebase.Solve(SlicesOf(rook), Metric::kDtz));
  for (const Metric metric : {Metric::kDtz, Metric::kDtm}) ASSERT_OK(files.Borrow(rook, metric));
  ASSERT_OK(tablebase.Solve(SlicesOf(rook), Metric::kDtm));
  ASSERT_OK(files.DropBorrowed(rook, nullptr));
  const std::vector<StoredTable> left = Unwrap(ListTables(folder.path(), {{rook}, {}, {}}));
  ASSERT_EQ(left.size(), 1);
  EXPECT_EQ(left[0].kind.metric, Metric::kDtz);
  EXPECT_FALSE(files.HasBorrowed(rook));
}

TEST(Submissions, ThatAreDamagedOrLaterAreRefused) {
  TempFolder folder;
  Submission submission = Unwrap(NewSubmission(folder.path()));
  const std::vector<TaskRound> rounds = {{{{{TaskAction::Kind::kDrop, Material()}}}}};
  ASSERT_OK(WriteSubmission(submission, rounds, {"", ""}, nullptr));
  EXPECT_TRUE(FailsWith(submission.LoadTask(1), "has no task 1"));
  for (
      const char* text :
      {"", R"({"version":1})",
       R"({"version":1,"actions":[{"do":"solve","material":"KPvK","metric":"dtz","pawns":[[1,0]]}]})"}) {
    folder.Write("slurm/1/tasks/0.json", text);
    EXPECT_TRUE(FailsWith(submission.LoadTask(0), "0.json is damaged"));
  }
  folder.Write("slurm/1/plan.json", R"({"version":2})");
  EXPECT_TRUE(FailsWith(OpenSubmission(folder.path(), 1), "later release"));
}

}  // namespace
}  // namespace miner
