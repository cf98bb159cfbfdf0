#include "workbench/commands/board.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "chess/notation/fen.h"
#include "chess/notation/twins.h"
#include "chess/play/legal_moves.h"
#include "chess/zugzwangs/packed_zugzwangs.h"
#include "heuristics/opinions/position_opinion.h"
#include "heuristics/scoring/zugzwang.h"
#include "heuristics/study/task.h"
#include "platform/status.h"
#include "solver/proofs/prover.h"
#include "workbench/consultation.h"
#include "workbench/online/online_tablebase.h"
#include "workbench/workbench.h"

namespace miner {
namespace {

// For the ends of a study that starts past the tables.
constexpr std::uint64_t kTilesForEndings = kDefaultSolvingBudget / 16;

bool MaySolve(const Quote& quote, const Job& job) {
  return quote.IsAtHand() || (job.budget().unlimited && quote.obstacle.ok());
}

absl::StatusOr<bool> IsZugzwangForEither(Oracle& oracle, const Position& position) {
  const std::optional<Position> black_moves = Position::FromBoard(position.board(), Color::kBlack);
  if (!black_moves || position.en_passant() || position.castling_rooks().Any()) return false;
  MINER_ASSIGN_OR_RETURN(const bool wins, IsReciprocalZugzwang(oracle, Goal::kWin, *black_moves));
  return wins ? true : IsReciprocalZugzwang(oracle, Goal::kDraw, *black_moves);
}

absl::StatusOr<ExaminedPosition> WithValues(Oracle& oracle, const Position& position,
                                            Metric metric) {
  MINER_ASSIGN_OR_RETURN(ProbedPosition probed, ProbeMoves(oracle, position, metric));
  MINER_ASSIGN_OR_RETURN(const bool is_zugzwang,
                         probed.moves.empty() ? false : IsZugzwangForEither(oracle, position));
  return ExaminedPosition{std::move(probed), is_zugzwang};
}

ExaminedPosition WithoutValues(const Position& position) {
  ProbedPosition probed{position, Rules::kCodex};
  for (const Move& move : LegalMoves(position)) probed.moves.push_back({move});
  const bool is_zugzwang = !probed.moves.empty() && BuiltInZugzwangs().Find(position);
  return {std::move(probed), is_zugzwang};
}

absl::StatusOr<ExaminedPosition> LookUp(Oracle& oracle, const Position& position, Metric metric) {
  absl::StatusOr<ExaminedPosition> look = WithValues(oracle, position, metric);
  if (absl::IsFailedPrecondition(look.status()) || IsOutOfReach(look.status()))
    return WithoutValues(position);
  return look;
}

// Where bounds or a server know anything of the position.
absl::StatusOr<ExaminedPosition> WithProofs(absl::StatusOr<ProbedPosition> proved,
                                            const Position& position) {
  if (absl::IsFailedPrecondition(proved.status())) return WithoutValues(position);
  MINER_RETURN_IF_ERROR(proved.status());
  ExaminedPosition look = WithoutValues(position);
  if (proved->HasNews()) look.probed = *std::move(proved);
  return look;
}

absl::StatusOr<ExaminedPosition> LookAtBounds(Tablebase& tablebase, const Position& position) {
  Prover prover(tablebase);
  return WithProofs(LookAtMoves(prover, position), position);
}

// The board shows the verdict of the first part, so a diagram that is no part is judged by itself.
Game WithDiagramFirst(Game game) {
  const std::vector<TwinPart> parts =
      PartsOf({"", game.tags(), game.start().setup(), game, {}, {}}, {});
  if (!parts.empty() && !parts.front().change.empty()) game.SetTag(kPartTag, "diagram");
  return game;
}

// It must have a position.
Manuscript ManuscriptOfRecord(const GameRecord& record, Job& job) {
  if (!record.fault.ok()) {
    job.Warn(absl::StrCat(record.fault.message(), record.game
                                                      ? "; the moves before it are taken"
                                                      : "; its moves are kept as a comment"));
  }
  if (record.game) return ManuscriptOf(*record.game);
  Manuscript manuscript{.setup = record.setup.value(), .tags = record.tags};
  if (const Task task = TaskOf(HeadingOf(record.tags)); task.side == Color::kWhite)
    manuscript.goal = task.goal;
  manuscript.nodes.front().notes.comment = record.unplayed;
  return manuscript;
}

}  // namespace

absl::Status Workbench::Run(const TryEquipmentRequest& request, Job& job) const {
  MINER_ASSIGN_OR_RETURN(const TablebaseOptions tables,
                         resources_.Tables(job, Rules::kCodex, request.syzygy));
  if (!request.engine.is_required) return absl::OkStatus();
  Tablebase tablebase(tables);
  Consultation engines(request.engine, resources_, job, Rules::kCodex, request.syzygy);
  const auto ask_nothing = [](std::size_t /*only*/, Inquiry& /*inquiry*/) {
    return absl::OkStatus();
  };
  MINER_RETURN_IF_ERROR(engines.Consult(1, tablebase, 0, "starting the engine", ask_nothing));
  return engines.faults().error;
}

absl::StatusOr<Manuscript> Workbench::Run(const ManuscriptRequest& request, Job& job) {
  MINER_ASSIGN_OR_RETURN(const GameRecord record, ReadFirstRecord(request.source, job));
  if (!record.game && !record.setup) return record.fault;
  return ManuscriptOfRecord(record, job);
}

absl::StatusOr<std::vector<Manuscript>> ReadManuscripts(const StudySource& source, Job& job) {
  MINER_ASSIGN_OR_RETURN(StudyReader reader, OpenStudies(source));
  std::vector<Manuscript> manuscripts;
  absl::Status first_fault;
  while (const std::optional<GameRecord> record = reader.Next()) {
    PassOnWarnings(*record, job);
    if (record->game || record->setup) {
      manuscripts.push_back(ManuscriptOfRecord(*record, job));
    } else {
      job.Warn(absl::StrCat(record->fault.message(), "; this study is left out"));
      first_fault.Update(record->fault);
    }
  }
  MINER_RETURN_IF_ERROR(reader.status());
  if (manuscripts.empty()) return first_fault;
  return manuscripts;
}

absl::StatusOr<Manuscript> Workbench::Run(const TypedMovesRequest& request, Job& job) {
  const GameRecord record =
      AssembleGame("the moves", {{"FEN", ToFen(request.position)}}, request.text, request.reading);
  PassOnWarnings(record, job);
  MINER_RETURN_IF_ERROR(record.fault);
  return ManuscriptOf(record.game.value());
}

absl::StatusOr<ExaminedPosition> Workbench::Run(const LookRequest& request, Job& job) const {
  MINER_ASSIGN_OR_RETURN(TablebaseOptions tables, resources_.Tables(job, Rules::kCodex));
  tables.stored_only = true;
  Tablebase tablebase(std::move(tables));
  MINER_ASSIGN_OR_RETURN(ExaminedPosition look, LookUp(tablebase, request.position, Metric::kDtz));
  // Small tables are solved in a moment, and then say more.
  if (look.probed.HasNews() || request.position.MenCount() <= kMostMenOfSearchTables) return look;
  return LookAtBounds(tablebase, request.position);
}

absl::StatusOr<ExaminedPosition> Workbench::Run(const ExamineRequest& request, Job& job) const {
  const Position& position = request.position;
  MINER_ASSIGN_OR_RETURN(const TablebaseOptions tables,
                         resources_.Tables(job, Rules::kCodex, request.syzygy));
  Tablebase tablebase(tables);
  MINER_ASSIGN_OR_RETURN(const Quote quote, QuoteFor(tablebase, Slice::Of(position.board())));
  ExaminedPosition found = WithoutValues(position);
  if (const bool solves = MaySolve(quote, job);
      solves || tablebase.SourceOf(position) == Source::kSyzygy) {
    MINER_ASSIGN_OR_RETURN(found,
                           LookUp(tablebase, position, solves ? Metric::kDtz : Metric::kResult));
  }
  if (found.probed.HasNews() || found.probed.moves.empty()) return found;
  if (request.online) {
    OnlineTablebase online(*request.online, tables.data_dir, job);
    MINER_ASSIGN_OR_RETURN(found, WithProofs(AskOnline(tablebase, online, position), position));
  } else {
    MINER_ASSIGN_OR_RETURN(found, LookAtBounds(tablebase, position));
  }
  const auto is_known = [](const ProbedMove& move) {
    return move.evaluation.known.outcome().has_value();
  };
  if (std::ranges::all_of(found.probed.moves, is_known)) return found;
  Consultation engines(request.engine, resources_, job, Rules::kCodex, request.syzygy);
  MINER_RETURN_IF_ERROR(
      engines.Consult(1, tablebase, kTilesForEndings, "asking the engine",
                      [&](std::size_t /*only*/, Inquiry& inquiry) -> absl::Status {
                        MINER_ASSIGN_OR_RETURN(found.opinion, OpineOnPosition(inquiry, position));
                        return absl::OkStatus();
                      }));
  return found;
}

absl::StatusOr<CheckReport> Workbench::Run(const CheckManuscriptRequest& request, Job& job) const {
  MINER_ASSIGN_OR_RETURN(const PlayedManuscript played, Play(request.manuscript));
  MINER_ASSIGN_OR_RETURN(const TablebaseOptions tables,
                         resources_.Tables(job, Rules::kCodex, request.syzygy));
  Tablebase tablebase(tables);
  const Slice slice = Slice::Of(played.game.start().board());
  MINER_ASSIGN_OR_RETURN(const Quote quote, QuoteFor(tablebase, slice));
  CheckStudiesRequest check{.source = StudySource::Of(WithDiagramFirst(played.game)),
                            .judging = {.goal = request.manuscript.goal,
                                        .tolerance = request.tolerance,
                                        .budget = kTilesForEndings,
                                        .indicators = IndicatorDetail::kNone},
                            .syzygy = request.syzygy,
                            .for_page = true,
                            .online = request.online};
  if (MaySolve(quote, job)) {
    // A study's budget counts what is stored too.
    const absl::StatusOr<std::uint64_t> price = tablebase.Price({&slice, 1});
    check.judging.budget = std::max(kDefaultSolvingBudget, price.value_or(0));
  } else {
    MINER_RETURN_IF_ERROR(Tell(request.past_the_tables, quote));
    check.judging.uses_bounds = false;
    MINER_ASSIGN_OR_RETURN(const CheckReport exact, Run(check, job));
    check.judging.uses_bounds = true;
    MINER_RETURN_IF_ERROR(Tell(request.exact_part, exact));
    if (job.budget().unlimited) {
      check.judging.thorough = true;
      check.judging.budget = kDefaultSolvingBudget;
    }
  }
  check.engine = request.engine;
  return Run(check, job);
}

absl::Status Workbench::Run(const PlacementsRequest& request, Job& job) const {
  MINER_ASSIGN_OR_RETURN(const TablebaseOptions tables,
                         resources_.Tables(job, Rules::kCodex, request.syzygy));
  Tablebase tablebase(tables);
  return JudgePlacements(
      tablebase, request.manuscript, request.man, request.tolerance,
      [&](const Placement& placement) { return Tell(request.judged, placement); });
}

}  // namespace miner
