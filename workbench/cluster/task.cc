#include "workbench/cluster/task.h"

#include <algorithm>
#include <set>
#include <thread>

#include "miner/mining/atlas.h"
#include "miner/mining/atlas_files.h"
#include "platform/status.h"
#include "solver/store/store.h"

namespace miner {
namespace {

// NFS may show an old listing of a folder for a minute.
constexpr int kMostSecondsForNews = 75;

absl::StatusOr<bool> HasAllBelow(const TablebaseOptions& tables,
                                 std::span<const TaskAction> actions, Progress& progress) {
  Store store(tables.data_dir, tables.rules, progress);
  std::set<Slice> own;
  bool has_all = true;
  const auto is_provided = [&](const SliceJob& job) {
    if (own.contains(job.slice)) return store.Has(job.slice, job.metric);
    has_all = has_all && store.Has(job.slice, job.metric);
    return true;
  };
  for (const TaskAction& action : actions) {
    const std::vector<Slice> slices = action.Slices();
    own.insert(slices.begin(), slices.end());
    MINER_RETURN_IF_ERROR(
        MakePlan(slices, tables.rules, action.metric, is_provided, &progress).status());
  }
  return has_all;
}

// What earlier tasks stored must not be solved again just because it is not yet to be seen.
absl::Status AwaitEarlierTasks(const TablebaseOptions& tables,
                               std::span<const TaskAction> actions) {
  Progress silence;
  Progress& progress = tables.progress != nullptr ? *tables.progress : silence;
  const auto deadline =
      std::chrono::steady_clock::now() + std::chrono::seconds(kMostSecondsForNews);
  while (std::chrono::steady_clock::now() < deadline) {
    MINER_ASSIGN_OR_RETURN(const bool has_all, HasAllBelow(tables, actions, progress));
    if (has_all) return absl::OkStatus();
    std::this_thread::sleep_for(std::chrono::seconds(1));
  }
  progress.Warn("tables of earlier tasks are missing, and will be solved here");
  return absl::OkStatus();
}

absl::Status RunAction(Tablebase& tablebase, const TaskAction& action) {
  const AtlasFiles files(tablebase.options().data_dir, tablebase.rules());
  if (action.kind == TaskAction::Kind::kSolve)
    return tablebase.Solve(action.Slices(), action.metric);
  if (action.kind == TaskAction::Kind::kDrop)
    return files.DropBorrowed(action.material, tablebase.options().progress);
  if (files.Has(action.material, action.metric)) return absl::OkStatus();
  return SearchMaterial(tablebase, action.material, action.metric);
}

}  // namespace

std::vector<Slice> TaskAction::Slices() const {
  std::vector<Slice> slices;
  for (const ByColor<Bitboard>& squares : pawns) slices.push_back({material, squares});
  return slices;
}

void ClusterTask::Append(ClusterTask other) {
  seconds += other.seconds;
  least_memory_bytes = std::max(least_memory_bytes, other.least_memory_bytes);
  for (TaskAction& action : other.actions) {
    TaskAction* const last = actions.empty() ? nullptr : &actions.back();
    if (last != nullptr && action.kind == TaskAction::Kind::kSolve && last->kind == action.kind &&
        last->material == action.material && last->metric == action.metric) {
      last->pawns.insert(last->pawns.end(), action.pawns.begin(), action.pawns.end());
    } else {
      actions.push_back(std::move(action));
    }
  }
}

absl::StatusOr<std::uint64_t> RunTask(const TablebaseOptions& tables,
                                      std::span<const TaskAction> actions) {
  MINER_RETURN_IF_ERROR(AwaitEarlierTasks(tables, actions));
  Tablebase tablebase(tables);
  for (const TaskAction& action : actions) MINER_RETURN_IF_ERROR(RunAction(tablebase, action));
  return tablebase.solved_slices();
}

}  // namespace miner
