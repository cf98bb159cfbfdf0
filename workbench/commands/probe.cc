#include "workbench/commands/probe.h"

#include <filesystem>

#include "heuristics/opinions/position_opinion.h"
#include "platform/status.h"
#include "solver/proofs/choice_of_source.h"
#include "solver/proofs/prover.h"
#include "solver/syzygy/fault.h"
#include "solver/syzygy/file_play.h"
#include "solver/values/refusal.h"
#include "workbench/consultation.h"
#include "workbench/online/online_tablebase.h"
#include "workbench/workbench.h"

namespace miner {
namespace {

class ProbeSession {
 public:
  ProbeSession(const ProbeRequest& request, const TablebaseOptions& tables, Job& job)
      : request_(request), budget_(job.budget()), tablebase_(tables) {
    if (request.online && request.rules == Rules::kCodex)
      online_.emplace(*request.online, tables.data_dir, job);
  }

  // A refusal means that the result is open, though something may have been proved and told.
  absl::Status Answer(const Position& position) {
    tablebase_.ReleaseFiles();
    const Metric metric = request_.with_dtm ? Metric::kDtm : Metric::kDtz;
    if (ValueWithoutTables(position, tablebase_.rules()))
      return TellOf(ProbeInFull(tablebase_, position, metric));
    const Slice slice = Slice::Of(position.board());
    Demand demand{{&slice, 1},
                  tablebase_.EstimateWithMoves(slice, metric),
                  tablebase_.options().phase_budget,
                  request_.with_dtm ? Need::kWholeTables : Need::kOneResult};
    MINER_ASSIGN_OR_RETURN(SourceChoice choice, ChooseSource(tablebase_, demand));
    // A server's word is enough where tables would be long in coming.
    if (online_ && !request_.with_dtm &&
        (!demand.cost.ok() || !Quote{*demand.cost, choice.obstacle}.IsAtHand())) {
      MINER_ASSIGN_OR_RETURN(const ProbedPosition told, AskOnline(tablebase_, *online_, position));
      if (told.evaluation.known.outcome()) return TellOf(told);
    }
    if (choice.has_shortcut) {
      const absl::StatusOr<ProbedPosition> probed = ByShortcut(position, demand.cost->Work() / 2);
      if (probed.ok() ? !probed->line_is_cut : !IsOutOfReach(probed.status()))
        return TellOf(probed);
    }
    if (choice.obstacle.ok()) {
      absl::Status status = tablebase_.Solve(demand.slices, metric);
      if (status.ok()) status = TellOf(ProbeInFull(tablebase_, position, metric));
      if (!IsOutOfReach(status)) return status;
      demand.cost = status;
      MINER_ASSIGN_OR_RETURN(choice, ChooseSource(tablebase_, demand));
    }
    if (choice.source == Source::kSyzygy) {
      MINER_RETURN_IF_ERROR(Tell(request_.inexact, choice.obstacle));
      return TellOf(ProbeInFiles(tablebase_, *tablebase_.options().syzygy, position));
    }
    return choice.source == Source::kProofs ? Prove(position, choice.obstacle) : choice.obstacle;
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
  absl::Status TellOf(const absl::StatusOr<ProbedPosition>& answer) const {
    return answer.ok() ? Tell(request_.answered, *answer) : answer.status();
  }

  absl::StatusOr<ProbedPosition> ByShortcut(const Position& position, std::uint64_t tiles) {
    Prover prover(tablebase_);
    prover.bounds().ChargeTo(Purpose("best play").With(position), tiles);
    prover.AllowOnePartIn(1);
    return ProbeInFull(prover, position, Metric::kDtz);
  }

  absl::Status Prove(const Position& position, const absl::Status& refusal) {
    Prover prover(tablebase_);
    prover.ChargeTo(Purpose("position").With(position),
                    budget_.unlimited ? kNoLimit : budget_.tiles.value_or(kDefaultSolvingBudget));
    MINER_ASSIGN_OR_RETURN(const ProbedPosition proved, ProveInFull(prover, position));
    MINER_RETURN_IF_ERROR(prover.Save());
    if (proved.HasNews()) MINER_RETURN_IF_ERROR(TellOf(proved));
    return proved.evaluation.known.outcome() ? absl::OkStatus() : refusal;
  }

  const ProbeRequest& request_;
  Budget budget_;

  Tablebase tablebase_;
  std::optional<OnlineTablebase> online_;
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
  ProbeSession session(request, tables, job);
  Consultation engines(request.engine, resources_, job, request.rules, request.syzygy);
  Consultation::ThreadEngine engine(engines, 0);
  while (const std::optional<GameRecord> record = reader.Next()) {
    MINER_RETURN_IF_ERROR(CheckNotStopped(&job));
    PassOnWarnings(*record, job);
    const absl::Status answer =
        record->fault.ok() ? session.Answer(record->game.value().start()) : record->fault;
    if (answer.ok()) continue;
    const bool is_out_of_reach = record->fault.ok() && IsOutOfReach(answer);
    if (is_out_of_reach) MINER_RETURN_IF_ERROR(session.Opine(*record, engine));
    if (!summary.is_file && is_out_of_reach) {
      summary.refusal = answer;
      break;
    }
    if (!summary.is_file || !IsFaultOfPosition(answer)) return answer;
    ++summary.rejected;
    MINER_RETURN_IF_ERROR(
        Tell(request.rejected, RejectedPosition{record->fault.ok() ? record->place : "", answer}));
  }
  MINER_RETURN_IF_ERROR(reader.status());
  summary.engine = engines.faults();
  return summary;
}

}  // namespace miner
