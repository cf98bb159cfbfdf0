#include "miner/checking/study_checker.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "chess/notation/pgn_writer.h"
#include "platform/status.h"
#include "solver/bounded_prober.h"
#include "solver/refusal.h"
#include "solver/store/lease.h"
#include "solver/syzygy/fault.h"

namespace miner {
namespace {

// Any free text may hold a name, so only the markers and the glyphs are kept.
Notes Anonymous(const Notes& notes) {
  Notes kept;
  kept.nags = notes.nags;
  for (const Marker marker :
       {Marker::kMain, Marker::kEnd, Marker::kCook, Marker::kOr, Marker::kMinorDual}) {
    if (notes.Has(marker)) kept.Add(marker);
  }
  return kept;
}

Game Anonymous(const Game& game, Stipulation stipulation) {
  Game kept(game.start());
  kept.SetTag("Result", ResultOf(stipulation));
  for (std::size_t index = 1; index < game.NodeCount(); ++index) {
    const Game::Node node = Game::NodeAt(index);
    kept.notes(kept.AddMove(game.parent(node), game.move(node))) = Anonymous(game.notes(node));
  }
  return kept;
}

// The name of the file goes too, and so does the text of a fault, which quotes the file.
void Anonymize(GameRecord& record, StudyHeading& heading, int number) {
  record.place = absl::StrCat("entry ", number);
  heading = {.composers = {},
             .year = {},
             .source = {},
             .stipulation = heading.stipulation,
             .task = {},
             .flags = {}};
  if (record.game) record.game = Anonymous(*record.game, heading.stipulation);
  if (record.fault.ok()) return;
  const absl::Status cause =
      record.setup && !record.game
          ? Position::FromSetup(*record.setup).status()
          : absl::InvalidArgumentError("it cannot be read to the end; see why without --anonymize");
  record.fault = absl::InvalidArgumentError(absl::StrCat(record.place, ": ", cause.message()));
}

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

void WarnOfReading(const GameRecord& record, int number, bool anonymize, Progress& progress) {
  if (!anonymize) {
    for (const std::string& warning : record.warnings) progress.Warn(warning);
  } else if (!record.warnings.empty()) {
    progress.Warn(absl::StrCat(
        "entry ", number, ": it was read with warnings, which may hold names and are left out"));
  }
}

}  // namespace

absl::StatusOr<std::vector<GameRecord>> ReadEntries(StudyReader& reader, CheckResult& result,
                                                    Progress* progress) {
  std::vector<GameRecord> records;
  int number = 0;
  while (std::optional<GameRecord> next = reader.Next()) {
    MINER_RETURN_IF_ERROR(CheckNotStopped(progress));
    GameRecord& record = *next;
    ++number;
    if (progress != nullptr) WarnOfReading(record, number, result.request.anonymize, *progress);
    StudyHeading heading = record.game ? HeadingOf(*record.game) : HeadingOf(record.tags);
    if (result.request.anonymize) Anonymize(record, heading, number);
    const bool is_illegal = record.setup && !Position::FromSetup(*record.setup).ok();
    if (!record.fault.ok() && !is_illegal) result.errors.emplace_back(record.fault.message());
    if (!record.game && !is_illegal) continue;
    result.studies.push_back({number, record.place, std::move(heading),
                              record.game ? record.game->start().setup() : *record.setup});
    records.push_back(std::move(record));
  }
  MINER_RETURN_IF_ERROR(reader.status());
  return records;
}

StudyChecker::StudyChecker(const TablebaseOptions& tables, const CheckRequest& request)
    : request_(request),
      tablebase_(ForOneChecker(tables, request.budget)),
      fifty_move_(ForFiftyMoves(tablebase_.options())) {}

absl::Status StudyChecker::Check(const GameRecord& record, bool is_frugal, CheckedStudy& study) {
  tablebase_.ReleaseFiles();
  study.fault = std::string(record.fault.message());
  const Stipulation stipulation = study.heading.stipulation;
  if (!record.game) {
    study.verdict = Verdict::kIllegal;
    return absl::OkStatus();
  }
  if (!request_.goal &&
      (stipulation == Stipulation::kBlackWins || stipulation == Stipulation::kOtherTask)) {
    study.fault = "its task is not for White to win or to draw; --goal judges it as one of those";
    return absl::OkStatus();
  }
  SolvingBudget budget(tablebase_, request_.budget);
  if (is_frugal) {
    MINER_ASSIGN_OR_RETURN(const auto price,
                           budget.PriceAlone(Slice::Of(record.game->start().board())));
    if (!price || *price > budget.limit()) budget.SpareLargestTables();
  }
  JudgingOptions options{
      .goal = request_.goal, .tolerance = request_.tolerance, .work = request_.work};
  if (!options.goal && stipulation != Stipulation::kUnknown) {
    options.goal = stipulation == Stipulation::kWin ? Goal::kWin : Goal::kDraw;
  }
  options.budget = &budget;
  if (tablebase_.rules() == Rules::kCodex) options.fifty_move = &fifty_move_;

  std::optional<BoundedProber> proofs;
  if (request_.uses_bounds && HasBounds(tablebase_.rules())) {
    options.proofs = &proofs.emplace(tablebase_);
    proofs->bounds().ChargeTo(
        absl::StrCat(ToPgn(Anonymous(*record.game, stipulation)),
                     options.goal ? GoalName(*options.goal) : "", " ",
                     ToleranceText(options.tolerance), " ", options.work.positions),
        request_.budget);
  }

  absl::StatusOr<StudyJudgement> judgement = JudgeStudy(tablebase_, *record.game, options);
  if (proofs) MINER_RETURN_IF_ERROR(proofs->bounds().Save());
  if (IsSyzygyFault(judgement.status())) return judgement.status();
  if (absl::IsInvalidArgument(judgement.status()) || IsOutOfReach(judgement.status())) {
    study.fault = std::string(judgement.status().message());
    return absl::OkStatus();
  }
  MINER_ASSIGN_OR_RETURN(study.judgement, std::move(judgement));
  study.setup = study.judgement->game.start().setup();
  study.verdict = study.judgement->verdict;
  if (!record.fault.ok()) study.verdict = std::min(study.verdict, Verdict::kWrongLine);
  MINER_ASSIGN_OR_RETURN(study.indicators,
                         indicators_.Find(*study.judgement, budget, request_.indicators));
  return absl::OkStatus();
}

}  // namespace miner
