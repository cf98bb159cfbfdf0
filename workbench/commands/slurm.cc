#include "workbench/commands/slurm.h"

#include <algorithm>
#include <chrono>

#include "miner/family/family_tiles.h"
#include "platform/status.h"
#include "solver/planning/solving_budget.h"
#include "solver/store/store.h"
#include "solver/tables/kept_tables.h"
#include "workbench/cluster/cutting.h"
#include "workbench/workbench.h"

namespace miner {
namespace {

absl::StatusOr<std::vector<MaterialStep>> StepsOfFamily(const TablebaseOptions& tables,
                                                        const Family& family, Metric metric) {
  MINER_RETURN_IF_ERROR(CheckMetric(metric, tables.rules));
  MINER_ASSIGN_OR_RETURN(const FamilyTiles tiles, FamilyTiles::Of(family));
  if (tiles.Empty()) return absl::InvalidArgumentError("no legal position meets these constraints");
  Store store(tables.data_dir, tables.rules, *tables.progress);
  const auto is_stored = [&](const SliceJob& job) { return store.Has(job.slice, job.metric); };
  MINER_ASSIGN_OR_RETURN(
      const Plan plan, MakePlan(tiles.slices(), tables.rules, metric, is_stored, tables.progress));
  return StepsOfPlan(plan);
}

absl::StatusOr<std::vector<MaterialStep>> StepsOfWork(const TablebaseOptions& tables,
                                                      const SubmitRequest& request) {
  if (const auto* solving = std::get_if<SolveRequest>(&request.work))
    return StepsOfFamily(tables, solving->family, solving->metric);
  const auto& search = std::get<ZugzwangsRequest>(request.work);
  if (const std::optional<AtlasScope> scope = search.Atlas())
    return PlanAtlas(tables, {scope->men, search.DepthsInForce(), true, scope->only});
  return StepsOfFamily(tables, search.family, search.DepthsInForce());
}

// The plan counts on it, and its tasks may wait for days.
absl::Status KeepWhatIsStored(const TablebaseOptions& tables, const SubmitRequest& request) {
  const auto keep = [&tables](const Family& family, Metric metric) -> absl::Status {
    MINER_ASSIGN_OR_RETURN(const FamilyTiles tiles, FamilyTiles::Of(family));
    return KeepTables(tables, tiles.slices(), metric);
  };
  if (const auto* solving = std::get_if<SolveRequest>(&request.work))
    return keep(solving->family, solving->metric);
  const auto& search = std::get<ZugzwangsRequest>(request.work);
  const std::optional<AtlasScope> scope = search.Atlas();
  return scope ? KeepTablesUpTo(tables, scope->men) : keep(search.family, search.DepthsInForce());
}

// The last job searches a family, or gathers the atlas, and adds the list to the corpus.
double FinalSeconds(const SubmitRequest& request) {
  constexpr double kSecondsToGather = 600;
  const auto* search = std::get_if<ZugzwangsRequest>(&request.work);
  if (search == nullptr) return 0;
  return kSecondsToGather + (search->Atlas() ? 0 : SearchSeconds(search->family.material));
}

ClusterPlan Summarise(std::span<const TaskRound> rounds, const SubmitRequest& request,
                      Rules rules) {
  ClusterPlan plan{.extent = request.extent,
                   .rounds = rounds.size(),
                   .peak_disk_bytes = PeakDiskBytes(rounds, rules)};
  for (const TaskRound& round : rounds) {
    plan.tasks += round.size();
    for (const ClusterTask& task : round) {
      for (const TaskAction& action : task.actions) plan.slices += action.pawns.size();
      plan.most_job_memory_bytes = std::max(
          plan.most_job_memory_bytes, JobMemoryBytes(TableMemoryBytes(task, request.scripts)));
    }
  }
  for (std::size_t i = 0; i < kProjectedCores.size(); ++i)
    plan.projected_seconds[i] = ProjectedSeconds(rounds, kProjectedCores[i]);
  return plan;
}

}  // namespace

absl::StatusOr<ClusterPlan> Workbench::Run(const SubmitRequest& request, Job& job) const {
  using Extent = SubmitRequest::Extent;
  const Rules rules = std::visit([](const auto& work) { return work.rules; }, request.work);
  MINER_ASSIGN_OR_RETURN(const TablebaseOptions tables, resources_.Tables(job, rules));
  if (request.extent == Extent::kSubmit)
    MINER_RETURN_IF_ERROR(CheckQueueIsClear(tables.data_dir, &job));
  MINER_ASSIGN_OR_RETURN(const std::vector<MaterialStep> steps, StepsOfWork(tables, request));
  const AtlasCost cost = CostOfSteps(steps, rules);
  const std::vector<TaskRound> rounds =
      CutIntoTasks(steps, rules, TaskSecondsFor(cost.thread_seconds));
  ClusterPlan plan = Summarise(rounds, request, rules);
  if (request.extent != Extent::kEstimate) MINER_RETURN_IF_ERROR(KeepWhatIsStored(tables, request));
  if (request.extent == Extent::kEstimate ||
      (rounds.empty() && request.scripts.final_command.empty()))
    return plan;
  MINER_RETURN_IF_ERROR(
      CheckReach({.memory_bytes = cost.memory_bytes, .disk_bytes = plan.peak_disk_bytes},
                 {.memory_bytes = request.scripts.most_memory_bytes.value_or(kNoLimit),
                  .data_dir = request.extent == Extent::kSubmit ? tables.data_dir : ""}));

  if (const auto* search = std::get_if<ZugzwangsRequest>(&request.work); search && search->up_to) {
    for (const MaterialStep& step : steps) MINER_RETURN_IF_ERROR(BorrowTables(tables, step));
  }
  MINER_ASSIGN_OR_RETURN(Submission submission, NewSubmission(tables.data_dir));
  submission.title = request.title;
  submission.rules = rules;
  ScriptChoices scripts = request.scripts;
  scripts.final_seconds = FinalSeconds(request);
  MINER_RETURN_IF_ERROR(WriteSubmission(submission, rounds, scripts, &job));
  if (request.extent == Extent::kSubmit) MINER_RETURN_IF_ERROR(Submit(submission, &job));
  plan.submission = std::move(submission);
  return plan;
}

absl::StatusOr<SubmissionStatus> Workbench::Run(const SubmissionStatusRequest& request,
                                                Job& job) const {
  MINER_ASSIGN_OR_RETURN(const Submission submission,
                         OpenSubmission(resources_.data_dir(), request.number));
  return StatusOf(submission, &job);
}

absl::StatusOr<std::size_t> Workbench::Run(const CancelSubmissionRequest& request, Job& job) const {
  MINER_ASSIGN_OR_RETURN(const Submission submission,
                         OpenSubmission(resources_.data_dir(), request.number));
  return Cancel(submission, &job);
}

absl::StatusOr<std::uint64_t> Workbench::Run(const ClusterTaskRequest& request, Job& job) const {
  MINER_ASSIGN_OR_RETURN(const Submission submission,
                         OpenSubmission(resources_.data_dir(), request.number));
  if (submission.IsDone(request.task)) return 0;
  MINER_ASSIGN_OR_RETURN(const std::vector<TaskAction> actions, submission.LoadTask(request.task));
  MINER_ASSIGN_OR_RETURN(TablebaseOptions tables, resources_.Tables(job, submission.rules));
  tables.caches = false;
  const auto start = std::chrono::steady_clock::now();
  MINER_ASSIGN_OR_RETURN(const std::uint64_t solved, RunTask(tables, actions));
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  MINER_RETURN_IF_ERROR(submission.MarkDone(request.task, solved, taken.count()));
  return solved;
}

absl::Status Workbench::Run(const TidyUpRequest& request, Job& job) const {
  MINER_RETURN_IF_ERROR(CheckNotStopped(&job));
  MINER_ASSIGN_OR_RETURN(const Submission submission,
                         OpenSubmission(resources_.data_dir(), request.number));
  return TidyUp(submission, resources_.data_dir());
}

}  // namespace miner
