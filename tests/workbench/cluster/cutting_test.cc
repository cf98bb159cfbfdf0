#include "workbench/cluster/cutting.h"

#include <gtest/gtest.h>

#include <map>

#include "solver/planning/cost_model.h"
#include "solver/tiles/orientation.h"
#include "tests/support/literals.h"
#include "tests/support/random_chess.h"
#include "tests/support/status.h"
#include "tests/support/temp_folder.h"

namespace miner {
namespace {

Plan WholePlan(const Material& material, Metric metric) {
  const auto nothing = [](const SliceJob& /*job*/) { return false; };
  return Unwrap(MakePlan(SlicesOf(material), Rules::kCodex, metric, nothing));
}

struct Place {
  std::size_t round;
  std::size_t task;
  std::size_t action;

  [[nodiscard]] bool ComesInTimeFor(const Place& user) const {
    return round < user.round ||
           (round == user.round && task == user.task && action <= user.action);
  }
};

template <typename Visit>
void ForEachAction(const std::vector<TaskRound>& rounds, Visit visit) {
  for (std::size_t round = 0; round < rounds.size(); ++round) {
    for (std::size_t task = 0; task < rounds[round].size(); ++task) {
      const std::vector<TaskAction>& actions = rounds[round][task].actions;
      for (std::size_t action = 0; action < actions.size(); ++action)
        visit(actions[action], Place{round, task, action});
    }
  }
}

TEST(Cutting, PutsEachSliceInOneTaskAfterAllThatItLeadsTo) {
  ForManySeeds([](std::uint64_t seed) {
    RandomChess random(seed);
    const Material material = random.MaterialOf(2);
    const Plan plan = WholePlan(material, kAllMetrics[random.Below(kAllMetrics.size())]);
    const double task_seconds =
        ThreadSeconds(plan, Rules::kCodex) / static_cast<double>(1 + random.Below(300));
    std::map<Slice, Place> places;
    ForEachAction(CutIntoTasks(StepsOfPlan(plan), Rules::kCodex, task_seconds),
                  [&](const TaskAction& action, Place place) {
                    for (const Slice& slice : action.Slices())
                      ASSERT_TRUE(places.emplace(slice, place).second) << slice.Name();
                  });
    for (const Wave& wave : plan) {
      for (const SliceJob& job : wave) {
        for (const Slice& child : ChildrenOf(job.slice, Rules::kCodex))
          ASSERT_TRUE(places.at(Orient(child).stored).ComesInTimeFor(places.at(job.slice)));
      }
    }
  });
}

TEST(Cutting, GivesTasksOfLikeCostThatKeepCoresBusy) {
  constexpr double kTaskSeconds = 30;
  const std::vector<TaskRound> rounds = CutIntoTasks(
      StepsOfPlan(WholePlan(MaterialNamed("KRPvKRP"), Metric::kDtz)), Rules::kCodex, kTaskSeconds);
  double all = 0;
  for (const TaskRound& round : rounds) {
    for (const ClusterTask& task : round) {
      all += task.seconds;
      if (task.actions.back().material.HasPawns()) {
        EXPECT_LT(task.seconds, 2 * kTaskSeconds);
      }
    }
  }
  EXPECT_GT(ProjectedSeconds(rounds, 1), all);
  EXPECT_GT(ProjectedSeconds(rounds, 1) / ProjectedSeconds(rounds, 2), 1.7);
}

TEST(Cutting, DropsATableOfSixMenOnlyWhenAllItsUsersAreDone) {
  const TempFolder folder;
  const std::vector<MaterialStep> steps = Unwrap(PlanAtlas({folder.path()}, {6}));
  std::map<Material, std::size_t> dropping_step;
  std::map<Material, Place> dropping;
  for (std::size_t number = 0; number < steps.size(); ++number) {
    for (const Material& material : steps[number].drops) dropping_step[material] = number;
  }
  const std::vector<TaskRound> rounds = CutIntoTasks(steps, Rules::kCodex, 60);
  ForEachAction(rounds, [&](const TaskAction& action, Place place) {
    if (action.kind == TaskAction::Kind::kDrop) dropping[action.material] = place;
  });
  EXPECT_EQ(dropping.size(), 365);

  std::map<Material, std::vector<Material>> used;
  for (std::size_t number = 0; number < steps.size(); ++number) {
    const MaterialStep& step = steps[number];
    // The first wave has the pawns that can promote.
    for (const Slice& child : ChildrenOf(step.plan.at(0).at(0).slice, Rules::kCodex))
      used[step.material].push_back(Orient(child).stored.material);
    used[step.material].push_back(step.material);
    std::erase_if(used[step.material], [](const Material& other) { return other.MenCount() < 6; });
    for (const Material& other : used[step.material]) EXPECT_GE(dropping_step.at(other), number);
  }
  ForEachAction(rounds, [&](const TaskAction& action, Place place) {
    if (action.kind == TaskAction::Kind::kDrop) return;
    for (const Material& other : used[action.material])
      EXPECT_TRUE(place.ComesInTimeFor(dropping.at(other)));
  });
  EXPECT_LT(CostOfSteps(steps, Rules::kCodex).peak_disk_bytes,
            PeakDiskBytes(rounds, Rules::kCodex));
}

}  // namespace
}  // namespace miner
