#include "workbench/cluster/cutting.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <queue>

#include "solver/planning/cost_model.h"

namespace miner {
namespace {

using Kind = TaskAction::Kind;

// For Slurm to start a job, and the job to find its tables.
constexpr double kSecondsToStart = 3;
constexpr double kLeastTaskSeconds = 1;

ClusterTask SolvingTask(const SliceJob& job, Rules rules) {
  return {{{Kind::kSolve, job.slice.material, job.metric, {job.slice.pawns}}},
          ThreadSeconds(job, rules),
          Footprint::Of(job, rules).AmpleMemory()};
}

ClusterTask SearchingTask(const MaterialStep& step) {
  if (!step.search) return {};
  return {{{Kind::kSearch, step.material, *step.search}}, SearchSeconds(step.material)};
}

// Neighbours stay together, since they read the same tables.
TaskRound Bundle(std::vector<ClusterTask> parts, double task_seconds) {
  std::erase_if(parts, [](const ClusterTask& part) { return part.actions.empty(); });
  double all_seconds = 0;
  for (const ClusterTask& part : parts) all_seconds += part.seconds;
  // All else waits for a round, so a short one is cut finer, into a number that shares out evenly.
  double count = std::round(all_seconds / task_seconds);
  for (const double even : {2, 4, 8, 16}) {
    if (all_seconds / even >= kLeastTaskSeconds) count = std::max(count, even);
  }
  const double share = all_seconds / std::clamp<double>(count, 1, kMostTasksInRound);
  TaskRound round;
  double before = 0;
  double last_number = -1;
  for (ClusterTask& part : parts) {
    // A part goes to the share in which its middle lies.
    const double middle = std::min(before + part.seconds / 2, all_seconds - share / 2);
    const double number = share > 0 ? std::floor(middle / share) : 0;
    if (std::exchange(last_number, number) != number) round.emplace_back();
    before += part.seconds;
    round.back().Append(std::move(part));
  }
  return round;
}

class Cutter {
 public:
  Cutter(Rules rules, double task_seconds) : rules_(rules), task_seconds_(task_seconds) {}

  // Materials with as many men and as many pawns, of which none leads to another. A small one goes
  // into a task whole. A large one is cut wave by wave, and searched after the last.
  void AddLevel(std::span<const MaterialStep* const> steps) {
    std::vector<std::vector<ClusterTask>> parts(1);
    parts[0].push_back(std::exchange(dropping_, {}));
    for (const MaterialStep* step : steps) {
      const bool is_whole =
          !step->material.HasPawns() || ThreadSeconds(step->plan, rules_) <= task_seconds_;
      if (is_whole) {
        parts[0].push_back(WholeTask(*step));
      } else {
        parts.resize(std::max(parts.size(), step->plan.size() + 1));
        for (std::size_t wave = 0; wave < step->plan.size(); ++wave) {
          for (const SliceJob& job : step->plan[wave])
            parts[wave].push_back(SolvingTask(job, rules_));
        }
        parts[step->plan.size()].push_back(SearchingTask(*step));
      }
      for (const Material& material : step->drops)
        dropping_.actions.push_back({Kind::kDrop, material});
    }
    for (std::vector<ClusterTask>& some : parts) AddRound(Bundle(std::move(some), task_seconds_));
  }

  std::vector<TaskRound> Finish() {
    AddRound(Bundle({dropping_}, task_seconds_));
    return std::move(rounds_);
  }

 private:
  [[nodiscard]] ClusterTask WholeTask(const MaterialStep& step) const {
    ClusterTask task;
    for (const Wave& wave : step.plan) {
      for (const SliceJob& job : wave) task.Append(SolvingTask(job, rules_));
    }
    task.Append(SearchingTask(step));
    return task;
  }

  // A lone task that follows a lone one joins it, while they are small.
  void AddRound(TaskRound round) {
    if (round.empty()) return;
    if (round.size() == 1 && !rounds_.empty() && rounds_.back().size() == 1 &&
        rounds_.back()[0].seconds + round[0].seconds <= 2 * task_seconds_) {
      return rounds_.back()[0].Append(std::move(round[0]));
    }
    // The longest first, so that the round does not wait for one that began late.
    std::stable_sort(round.begin(), round.end(), [](const ClusterTask& a, const ClusterTask& b) {
      return a.seconds > b.seconds;
    });
    rounds_.push_back(std::move(round));
  }

  Rules rules_;
  double task_seconds_;
  ClusterTask dropping_;  // Of what the level before has finished with.
  std::vector<TaskRound> rounds_;
};

}  // namespace

std::vector<MaterialStep> StepsOfPlan(const Plan& plan) {
  std::map<Material, Plan> plans;
  for (const Wave& wave : plan) {
    std::map<Material, Wave> parts;
    for (const SliceJob& job : wave) parts[job.slice.material].push_back(job);
    for (auto& [material, part] : parts) plans[material].push_back(std::move(part));
  }
  std::vector<MaterialStep> steps;
  for (auto& [material, own] : plans) steps.push_back({material, std::move(own)});
  return steps;
}

double TaskSecondsFor(double all_seconds) {
  return std::max(2 * kLeastTaskSeconds, std::sqrt(all_seconds) / 4);
}

std::vector<TaskRound> CutIntoTasks(std::span<const MaterialStep> steps, Rules rules,
                                    double task_seconds) {
  std::map<std::pair<int, int>, std::vector<const MaterialStep*>> levels;
  for (const MaterialStep& step : steps)
    levels[{step.material.MenCount(), step.material.Count(Role::kPawn)}].push_back(&step);
  Cutter cutter(rules, task_seconds);
  for (const auto& [level, members] : levels) cutter.AddLevel(members);
  return cutter.Finish();
}

double ProjectedSeconds(std::span<const TaskRound> rounds, std::size_t cores) {
  double seconds = 0;
  for (const TaskRound& round : rounds) {
    std::priority_queue free_at(std::greater<>(), std::vector<double>(cores, seconds));
    for (const ClusterTask& task : round) {
      const double end = free_at.top() + kSecondsToStart + task.seconds;
      free_at.pop();
      free_at.push(end);
      seconds = std::max(seconds, end);
    }
  }
  return seconds;
}

std::uint64_t PeakDiskBytes(std::span<const TaskRound> rounds, Rules rules) {
  std::map<Material, std::uint64_t> held;
  std::uint64_t peak = 0;
  for (const TaskRound& round : rounds) {
    std::vector<Material> dropped;
    for (const ClusterTask& task : round) {
      for (const TaskAction& action : task.actions) {
        if (action.kind == Kind::kDrop) dropped.push_back(action.material);
        held[action.material] +=
            action.pawns.size() * DiskBytes({{action.material, {}}, action.metric}, rules);
      }
    }
    std::uint64_t bytes = 0;
    for (const auto& [material, own] : held) bytes += own;
    peak = std::max(peak, bytes);
    for (const Material& material : dropped) held.erase(material);
  }
  return peak;
}

}  // namespace miner
