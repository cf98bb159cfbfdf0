// Everything that the program can do, one function a command. A front end parses a request, calls
// Run, and hands the result to a view.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <vector>

#include "workbench/commands/board.h"
#include "workbench/commands/check.h"
#include "workbench/commands/composing.h"
#include "workbench/commands/corpus.h"
#include "workbench/commands/family.h"
#include "workbench/commands/library.h"
#include "workbench/commands/probe.h"
#include "workbench/commands/runs.h"
#include "workbench/commands/slurm.h"
#include "workbench/commands/statistics.h"
#include "workbench/commands/tables.h"
#include "workbench/commands/tourneys.h"
#include "workbench/commands/zugzwangs.h"
#include "workbench/job.h"
#include "workbench/resources.h"

namespace miner {

// Any number of jobs may run at once, each on its own thread and that thread's oneTBB arena. They
// share the tables and the memory for them. A job that is stopped gives kCancelled promptly; it
// keeps the tables that it finished, and changes the corpus and the runs wholly or not at all.
class Workbench {
 public:
  // Touches no file until a job needs it.
  Workbench(std::filesystem::path data_dir, std::uint64_t memory_bytes, StoreChoice store = {})
      : resources_(std::move(data_dir), memory_bytes, std::move(store)) {}

  static absl::StatusOr<Position> Run(const PositionRequest& request, Job& job);
  absl::StatusOr<ProbeSummary> Run(const ProbeRequest& request, Job& job) const;
  absl::StatusOr<CheckReport> Run(const CheckStudiesRequest& request, Job& job) const;
  absl::StatusOr<FoundNeighbours> Run(const FindNeighboursRequest& request, Job& job) const;
  absl::StatusOr<Composed> Run(const ComposeRequest& request, Job& job) const;
  absl::StatusOr<FoundIntroductions> Run(const FindIntroductionsRequest& request, Job& job) const;

  absl::Status Run(const TryEquipmentRequest& request, Job& job) const;
  static absl::StatusOr<Manuscript> Run(const ManuscriptRequest& request, Job& job);
  static absl::StatusOr<Manuscript> Run(const TypedMovesRequest& request, Job& job);
  absl::StatusOr<ExaminedPosition> Run(const LookRequest& request, Job& job) const;
  absl::StatusOr<ExaminedPosition> Run(const ExamineRequest& request, Job& job) const;
  absl::StatusOr<CheckReport> Run(const CheckManuscriptRequest& request, Job& job) const;
  absl::Status Run(const PlacementsRequest& request, Job& job) const;

  absl::StatusOr<VersionName> Run(const SaveStudyRequest& request, Job& job) const;
  absl::StatusOr<std::vector<StudyVersion>> Run(const ListStudiesRequest& request, Job& job) const;
  absl::StatusOr<std::vector<StudyVersion>> Run(const ListVersionsRequest& request, Job& job) const;
  absl::Status Run(const RemoveStudyRequest& request, Job& job) const;
  absl::Status Run(const KeepStudyVerdictRequest& request, Job& job) const;
  absl::StatusOr<std::vector<std::string>> Run(const StudyVerdictsRequest& request, Job& job) const;

  absl::StatusOr<TourneyId> Run(const KeepTourneyRequest& request, Job& job) const;
  absl::StatusOr<TourneyId> Run(const BeginTourneyRequest& request, Job& job) const;
  absl::StatusOr<std::vector<TourneyState>> Run(const ListTourneysRequest& request, Job& job) const;
  absl::StatusOr<std::vector<int>> Run(const AddEntriesRequest& request, Job& job) const;
  absl::Status Run(const AmendTourneyRequest& request, Job& job) const;
  absl::StatusOr<JudgedTourney> Run(const OpenTourneyRequest& request, Job& job) const;
  absl::StatusOr<JudgedTourney> Run(const CheckTourneyRequest& request, Job& job) const;
  absl::Status Run(const RemoveTourneyRequest& request, Job& job) const;

  absl::StatusOr<MinedFamily> Run(const FamilyRequest& request, Job& job) const;
  absl::StatusOr<FamilyEstimate> Run(const EstimateFamilyRequest& request, Job& job) const;
  absl::StatusOr<FamilyReport> Run(const ReportRequest& request, Job& job) const;
  absl::StatusOr<std::vector<RunSummary>> Run(const ListRunsRequest& request, Job& job) const;
  absl::StatusOr<SavedRun> Run(const ShowRunRequest& request, Job& job) const;
  absl::StatusOr<std::size_t> Run(const RemoveRunsRequest& request, Job& job) const;

  absl::StatusOr<Illustrated<Statistics>> Run(const StatsRequest& request, Job& job) const;
  absl::StatusOr<Illustrated<Comparison>> Run(const CompareRequest& request, Job& job) const;
  absl::StatusOr<ReferenceCheck> Run(const ReferenceRequest& request, Job& job) const;
  absl::StatusOr<Overlap> Run(const OverlapRequest& request, Job& job) const;
  absl::StatusOr<FoundZugzwangs> Run(const ZugzwangsRequest& request, Job& job) const;
  absl::StatusOr<ZugzwangsEstimate> Run(const EstimateZugzwangsRequest& request, Job& job) const;

  absl::StatusOr<ImportReport> Run(const ImportRequest& request, Job& job) const;
  absl::StatusOr<ImportReport> Run(const ImportSourceRequest& request, Job& job) const;
  absl::StatusOr<SearchCount> Run(const SearchRequest& request, Job& job) const;
  absl::StatusOr<std::vector<Entry>> Run(const ShowEntriesRequest& request, Job& job) const;
  absl::StatusOr<std::size_t> Run(const RemoveEntriesRequest& request, Job& job) const;
  absl::StatusOr<CorpusSummary> Run(const CorpusStatsRequest& request, Job& job) const;
  absl::StatusOr<CorpusVerification> Run(const VerifyCorpusRequest& request, Job& job) const;

  absl::StatusOr<SolveSummary> Run(const SolveRequest& request, Job& job) const;
  absl::StatusOr<FamilyEstimate> Run(const EstimateSolvingRequest& request, Job& job) const;
  absl::StatusOr<TableList> Run(const ListTablesRequest& request, Job& job) const;
  absl::StatusOr<Pruned> Run(const PruneTablesRequest& request, Job& job) const;
  absl::StatusOr<StoreState> Run(const LimitStoreRequest& request, Job& job) const;
  absl::StatusOr<Verification> Run(const VerifyTablesRequest& request, Job& job) const;

  absl::StatusOr<ClusterPlan> Run(const SubmitRequest& request, Job& job) const;
  absl::StatusOr<SubmissionStatus> Run(const SubmissionStatusRequest& request, Job& job) const;
  absl::StatusOr<std::size_t> Run(const CancelSubmissionRequest& request, Job& job) const;
  absl::StatusOr<std::uint64_t> Run(const ClusterTaskRequest& request, Job& job) const;
  absl::Status Run(const TidyUpRequest& request, Job& job) const;

 private:
  Resources resources_;
};

}  // namespace miner
