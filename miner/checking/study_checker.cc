#include "miner/checking/study_checker.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "chess/notation/pgn_writer.h"
#include "chess/notation/spelling.h"
#include "heuristics/study/task.h"
#include "platform/status.h"
#include "solver/proofs/prover.h"
#include "solver/store/lease.h"
#include "solver/syzygy/fault.h"
#include "solver/values/refusal.h"

namespace miner {
namespace {

TablebaseOptions ForOneChecker(TablebaseOptions options, std::uint64_t tiles) {
  options.phase_budget = tiles;
  if (options.lease) options.lease = options.lease->Another();
  return options;
}

TablebaseOptions ForFiftyMoves(TablebaseOptions options) {
  options.rules = Rules::kFiftyMove;
  options.memory_bytes /= 8;
  return options;
}

// Whether a move that the text leaves open, as with "K~", leads to the node.
bool FollowsOpenMove(const Game& game, Game::Node node) {
  return std::ranges::any_of(game.PathTo(node),
                             [&game](Game::Node step) { return IsOpenMove(game.notes(step)); });
}

// Then the fault may lie in the reader's choice of that move.
bool IsFaultedOnlyAfterOpenMoves(const StudyJudgement& judgement) {
  std::vector<Game::Node> faults;
  for (const JudgedLine& line : judgement.lines) {
    for (const JudgedMove& move : line.moves) {
      if (move.faulted) faults.push_back(move.node);
    }
  }
  return judgement.verdict > Verdict::kBust && judgement.verdict < Verdict::kUndecided &&
         !faults.empty() && std::ranges::all_of(faults, [&](Game::Node node) {
           return FollowsOpenMove(judgement.game, node);
         });
}

Purpose PurposeOf(const Game& game, const JudgingOptions& options) {
  return Purpose("study").With(game.start(), ToMoveText(game), options.side, options.goal,
                               ToleranceText(options.tolerance), options.work.positions);
}

}  // namespace

StudyChecker::StudyChecker(const TablebaseOptions& tables, const CheckRequest& request)
    : request_(request),
      tablebase_(ForOneChecker(tables, request.budget)),
      fifty_move_(ForFiftyMoves(tablebase_.options())) {}

absl::Status StudyChecker::Check(CheckedStudy& study, const CheckEffort& effort) {
  tablebase_.ReleaseFiles();
  const GameRecord& record = study.record;
  if (!record.game) return absl::OkStatus();
  study.fault = std::string(record.fault.message());
  if (!request_.goal && study.heading.stipulation == Stipulation::kOtherTask) {
    const std::string& task = study.heading.task;
    study.fault =
        absl::StrCat("Its task", task.empty() ? "" : ", " + Quoted(task) + ",",
                     " is neither to win nor to draw; name a goal to judge it as one of those");
    return absl::OkStatus();
  }
  SolvingBudget& budget = budget_.emplace(tablebase_, request_.budget);
  if (effort.tables != TableEffort::kAll) budget.SpareLargestTables();
  if (effort.tables == TableEffort::kQuick) budget.SpareSlowTables();
  const Task task = TaskOf(study.heading, request_.goal);
  JudgingOptions options{.goal = task.goal,
                         .tolerance = request_.tolerance,
                         .work = request_.work,
                         .budget = &budget,
                         .strategies = request_.strategies,
                         .side = task.side};
  if (tablebase_.rules() == Rules::kCodex) options.fifty_move = &fifty_move_;

  std::optional<Prover> proofs;
  if ((effort.search_tiles > 0 || effort.remote != nullptr) &&
      !HasLesserOutcomes(tablebase_.rules())) {
    options.proofs = &proofs.emplace(tablebase_);
    proofs->ChargeTo(PurposeOf(*record.game, options), effort.bounds_tiles, effort.search_tiles);
    if (effort.remote != nullptr) proofs->Consult(*effort.remote);
  }

  absl::StatusOr<StudyJudgement> judgement = JudgeStudy(tablebase_, *record.game, options);
  if (proofs) MINER_RETURN_IF_ERROR(proofs->Save());
  study.remote = proofs && proofs->remote_results() > 0 ? effort.remote_address : "";
  study.has_met_bounds = effort.bounds_tiles > 0;
  if (IsSyzygyFault(judgement.status())) return judgement.status();
  if (absl::IsInvalidArgument(judgement.status()) || IsOutOfReach(judgement.status())) {
    study.fault = std::string(judgement.status().message());
    return absl::OkStatus();
  }
  MINER_ASSIGN_OR_RETURN(study.judgement, std::move(judgement));
  study.setup = study.judgement->game.start().setup();
  study.verdict = study.judgement->verdict;
  if (!record.fault.ok()) {
    study.verdict = std::min(study.verdict, Verdict::kWrongLine);
  } else if (IsFaultedOnlyAfterOpenMoves(*study.judgement)) {
    study.verdict = Verdict::kUndecided;
    study.fault =
        "The solution leaves a move open, and has a fault after the one that miner chose; write "
        "out the move that you mean";
  }
  return absl::OkStatus();
}

absl::Status StudyChecker::AddIndicators(CheckedStudy& study) {
  if (!study.judgement) return absl::OkStatus();
  const auto find = [&](const StudyJudgement& whites) {
    return indicators_.Find(whites, budget_.value(), request_.indicators);
  };
  MINER_ASSIGN_OR_RETURN(study.indicators, study.judgement->side == Color::kWhite
                                               ? find(*study.judgement)
                                               : find(AsWhitesTask(*study.judgement)));
  return absl::OkStatus();
}

}  // namespace miner
