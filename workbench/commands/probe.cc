#include "workbench/commands/probe.h"

#include <filesystem>

#include "chess/notation/fen.h"
#include "heuristics/opinions/position_opinion.h"
#include "platform/status.h"
#include "solver/planning/solving_budget.h"
#include "solver/syzygy/fault.h"
#include "solver/syzygy/file_play.h"
#include "solver/values/refusal.h"
#include "workbench/consultation.h"
#include "workbench/workbench.h"

namespace miner {
namespace {

class ProbeSession {
 public:
  ProbeSession(const ProbeRequest& request, const TablebaseOptions& tables, const Budget& budget)
      : request_(request), budget_(budget), files_(tables.syzygy), tablebase_(tables) {}

  absl::StatusOr<ProbedPosition> Answer(const Position& position) {
    tablebase_.ReleaseFiles();
    absl::StatusOr<ProbedPosition> answer = Exactly(position);
    if (!IsOutOfReach(answer.status()) || !tablebase_.ReadsResult(position)) return answer;
    MINER_RETURN_IF_ERROR(Tell(request_.inexact, answer.status()));
    return ProbeInFiles(*files_, position);
  }

  // For a position that Answer has refused. Says whether its result is proved.
  absl::StatusOr<bool> Prove(const Position& position) {
    if (!HasBounds(tablebase_.rules()) || request_.with_dtm) return false;
    BoundedProber prober(tablebase_);
    prober.bounds().ChargeTo(ToFen(position), budget_.unlimited
                                                  ? kNoLimit
                                                  : budget_.tiles.value_or(kDefaultSolvingBudget));
    MINER_ASSIGN_OR_RETURN(const ProvedPosition proved, ProveInFull(prober, position));
    MINER_RETURN_IF_ERROR(prober.bounds().Save());
    if (proved.HasNews()) MINER_RETURN_IF_ERROR(Tell(request_.proved, proved));
    return proved.enclosure.outcome().has_value();
  }

  absl::Status Opine(const GameRecord& record, Consultation::ThreadEngine& engine) {
    return engine.Inquire(
        tablebase_, kDefaultSolvingBudget, record.place, [&](Inquiry& inquiry) -> absl::Status {
          MINER_ASSIGN_OR_RETURN(const PositionOpinion opinion,
                                 OpineOnPosition(inquiry, record.game.value().start()));
          return Tell(request_.opined, opinion);
        });
  }

 private:
  // The whole answer that tables would give, where those are dear.
  absl::StatusOr<ProbedPosition> ByBounds(const Position& position) {
    const absl::Status unfit = absl::ResourceExhaustedError("bounds are of no use here");
    const Slice slice = Slice::Of(position.board());
    if (!HasBounds(tablebase_.rules()) || request_.with_dtm || files_ != nullptr ||
        !slice.material.HasPawns())
      return unfit;
    MINER_ASSIGN_OR_RETURN(const Cost cost, tablebase_.EstimateWithMoves(slice, Metric::kDtz));
    if (cost.Work() <= kFiveMenTiles || cost.Work() > tablebase_.options().phase_budget)
      return unfit;
    BoundedProber prober(tablebase_);
    prober.bounds().ChargeTo("in full " + ToFen(position), cost.Work() / 2);
    prober.AllowOnePartIn(1);
    MINER_ASSIGN_OR_RETURN(ProbedPosition probed, ProbeInFull(prober, position, Metric::kDtz));
    if (probed.line_is_cut) return unfit;
    return probed;
  }

  absl::StatusOr<ProbedPosition> Exactly(const Position& position) {
    const Metric metric = request_.with_dtm ? Metric::kDtm : Metric::kDtz;
    if (!ValueWithoutTables(position, tablebase_.rules())) {
      absl::StatusOr<ProbedPosition> cheaply = ByBounds(position);
      if (!IsOutOfReach(cheaply.status())) return cheaply;
      MINER_RETURN_IF_ERROR(SolveWithin(tablebase_, Slice::Of(position.board()), metric,
                                        tablebase_.options().phase_budget));
    }
    return ProbeInFull(tablebase_, position, metric);
  }

  const ProbeRequest& request_;
  Budget budget_;
  std::shared_ptr<SyzygyFiles> files_;
  Tablebase tablebase_;
};

// Whether the next position may fare better.
bool IsFaultOfPosition(const absl::Status& status) {
  return IsOutOfReach(status) || (absl::IsInvalidArgument(status) && !IsSyzygyFault(status));
}

}  // namespace

absl::StatusOr<ProbeSummary> Workbench::Run(const ProbeRequest& request, Job& job) const {
  const StudySource& source = request.source;
  std::error_code not_a_path;
  ProbeSummary summary{.is_file =
                           source.text == "-" || std::filesystem::exists(source.text, not_a_path)};
  MINER_ASSIGN_OR_RETURN(StudyReader reader, OpenStudies(source));
  MINER_ASSIGN_OR_RETURN(TablebaseOptions tables,
                         resources_.Tables(job, request.rules, request.syzygy));
  if (request.with_dtm) tables.syzygy = nullptr;
  tables.phase_budget = job.budget().unlimited ? kNoLimit : kMostTilesUnasked;
  ProbeSession session(request, tables, job.budget());
  Consultation engines(request.engine, resources_, job, request.rules, request.syzygy);
  Consultation::ThreadEngine engine(engines, 0);
  while (const std::optional<GameRecord> record = reader.Next()) {
    MINER_RETURN_IF_ERROR(CheckNotStopped(&job));
    PassOnWarnings(*record, job);
    const absl::StatusOr<ProbedPosition> answer =
        record->fault.ok() ? session.Answer(record->game.value().start()) : record->fault;
    if (answer.ok()) {
      MINER_RETURN_IF_ERROR(Tell(request.answered, *answer));
      continue;
    }
    const bool is_out_of_reach = record->fault.ok() && IsOutOfReach(answer.status());
    if (is_out_of_reach) {
      MINER_ASSIGN_OR_RETURN(const bool is_proved, session.Prove(record->game.value().start()));
      if (is_proved) continue;
      MINER_RETURN_IF_ERROR(session.Opine(*record, engine));
    }
    if (!summary.is_file && is_out_of_reach) {
      summary.refusal = answer.status();
      break;
    }
    if (!summary.is_file || !IsFaultOfPosition(answer.status())) return answer.status();
    ++summary.rejected;
    MINER_RETURN_IF_ERROR(
        Tell(request.rejected,
             RejectedPosition{record->fault.ok() ? record->place : "", answer.status()}));
  }
  MINER_RETURN_IF_ERROR(reader.status());
  summary.engine = engines.faults();
  return summary;
}

}  // namespace miner
