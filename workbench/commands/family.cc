#include "workbench/commands/family.h"

#include "miner/mining/family_bounds.h"
#include "platform/status.h"
#include "workbench/workbench.h"

namespace miner {
namespace {

absl::StatusOr<RunId> SaveRun(const Resources& resources, const FamilyRun& run, Job& job) {
  MINER_ASSIGN_OR_RETURN(RunStore store, resources.OpenRuns(job, Resources::Access::kCreate));
  return store.Save(run);
}

absl::StatusOr<FamilyReport> ReportAsSolved(FamilyRun& run, const ReportParts& parts,
                                            Corpus& corpus, Tablebase& tablebase, Job& job) {
  if (!run.result.bounds) return ReportRun(run, parts, corpus, tablebase, job);
  Purpose report =
      Purpose("report").With(run.selection.top, run.selection.ungrouped, run.selection.novel,
                             parts.best_ideas, parts.rows, parts.studies, parts.page);
  for (const Candidate& candidate : run.result.candidates)
    report = report.With(candidate.position, candidate.Moves());
  Prover prover(tablebase);
  AllowForReport(prover, run.result, report);
  return ReportRun(run, parts, corpus, prover, job);
}

}  // namespace

absl::StatusOr<MinedFamily> Workbench::Run(const FamilyRequest& request, Job& job) const {
  MINER_RETURN_IF_ERROR(CheckMiningRequest(request.mining));
  MINER_ASSIGN_OR_RETURN(const TablebaseOptions tables,
                         resources_.Tables(job, request.rules, request.syzygy));
  Tablebase tablebase(tables);
  MINER_ASSIGN_OR_RETURN(Corpus corpus, resources_.OpenCorpus(job));
  MINER_ASSIGN_OR_RETURN(
      MiningResult result,
      MineFamily(tablebase, request.mining, {tables.memory_bytes, &job, request.early_result}));
  FamilyRun run{std::move(result), request.selection};
  MinedFamily mined{ReportAsSolved(run, request.parts, corpus, tablebase, job)};
  MINER_RETURN_IF_ERROR(CheckNotStopped(&job));
  if (!request.save) return mined;
  const absl::StatusOr<RunId> saved = SaveRun(resources_, run, job);
  if (absl::IsCancelled(saved.status())) return saved.status();
  mined.saved = saved;
  return mined;
}

absl::StatusOr<FamilyEstimate> Workbench::Run(const EstimateFamilyRequest& request,
                                              Job& job) const {
  MINER_RETURN_IF_ERROR(CheckMiningRequest(request.mining));
  MINER_ASSIGN_OR_RETURN(const TablebaseOptions tables,
                         resources_.Tables(job, request.rules, request.syzygy));
  Tablebase tablebase(tables);
  return EstimateMining(tablebase, request.mining, tables.memory_bytes);
}

absl::StatusOr<FamilyReport> Workbench::Run(const ReportRequest& request, Job& job) const {
  MINER_ASSIGN_OR_RETURN(RunStore store, resources_.OpenRuns(job));
  MINER_ASSIGN_OR_RETURN(const RunSummary summary, store.Find(request.run));
  MINER_ASSIGN_OR_RETURN(FamilyRun run, store.Load(summary.id));
  const RunSelection own = request.ignores_own_selection ? RunSelection() : run.selection;
  const RunSelection& asked = request.selection;
  run.selection = {.top = asked.top ? asked.top : own.top,
                   .ungrouped = asked.ungrouped || own.ungrouped,
                   .novel = asked.novel || own.novel};
  MINER_ASSIGN_OR_RETURN(Corpus corpus, resources_.OpenCorpus(job));
  MINER_ASSIGN_OR_RETURN(TablebaseOptions tables, resources_.Tables(job, run.result.rules));
  tables.stored_only = !request.may_solve;
  Tablebase tablebase(tables);
  return ReportAsSolved(run, request.parts, corpus, tablebase, job);
}

}  // namespace miner
