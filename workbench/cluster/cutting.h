// Cuts a plan into rounds of tasks of like cost. Each slice is in one task.
#pragma once

#include <span>
#include <vector>

#include "miner/mining/atlas.h"
#include "workbench/cluster/task.h"

namespace miner {

// The most that Slurm takes in one array, unless a site allows more.
inline constexpr std::size_t kMostTasksInRound = 1000;

[[nodiscard]] std::vector<MaterialStep> StepsOfPlan(const Plan& plan);

// Long enough to be worth a job, and short enough to keep a few hundred cores busy.
[[nodiscard]] double TaskSecondsFor(double all_seconds);

// A task is larger than `task_seconds` where it cannot be divided, as a table without pawns cannot.
[[nodiscard]] std::vector<TaskRound> CutIntoTasks(std::span<const MaterialStep> steps, Rules rules,
                                                  double task_seconds);

// The time from first to last on so many idle cores, a task on each.
[[nodiscard]] double ProjectedSeconds(std::span<const TaskRound> rounds, std::size_t cores);

// The most that the tables take at once.
[[nodiscard]] std::uint64_t PeakDiskBytes(std::span<const TaskRound> rounds, Rules rules);

}  // namespace miner
