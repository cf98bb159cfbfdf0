// The routes of the board: reading a study, looking at positions, verdicts, and finds near a study.
#include <array>
#include <nlohmann/json.hpp>

#include "chess/notation/fen.h"
#include "miner/family/family_options.h"
#include "platform/status.h"
#include "reports/json/board_json.h"
#include "reports/pages/check_page.h"
#include "reports/pages/composing_page.h"
#include "reports/pages/page.h"
#include "server/manuscript_json.h"
#include "server/routes/routes.h"
#include "workbench/requests/study_fields.h"

namespace miner {
namespace {

constexpr std::size_t kFindsShown = 12;  // Of each list.

template <typename Request>
Answer AnswerWithManuscript(const Request& request) {
  WarningList warnings;
  Job job({}, &warnings);
  MINER_ASSIGN_OR_RETURN(const Manuscript manuscript, Workbench::Run(request, job));
  Json study = ManuscriptJson(manuscript);
  MINER_RETURN_IF_ERROR(ManuscriptFromJson(study).status());  // It may be too large.
  return Json{{"study", std::move(study)}, {"warnings", warnings.messages}};
}

// Checks the other fields too.
absl::StatusOr<Position> ReadPositionLast(Fields& fields) {
  const std::string fen = fields.Text("fen");
  MINER_RETURN_IF_ERROR(fields.status());
  return ParseFen(fen);
}

Answer ReadStudy(Site& /*site*/, Call& call) {
  const ManuscriptRequest request{TakeUpload(call)};
  MINER_RETURN_IF_ERROR(call.fields.status());
  return AnswerWithManuscript(request);
}

Answer ReadTypedMoves(Site& /*site*/, Call& call) {
  const std::string text = call.fields.Text("text");
  const ReadingOptions reading = ReadReadingOptions(call.fields);
  MINER_ASSIGN_OR_RETURN(const Position position, ReadPositionLast(call.fields));
  return AnswerWithManuscript(TypedMovesRequest{position, text, reading});
}

Answer PlayStudy(Site& /*site*/, Call& call) {
  const Manuscript manuscript = ReadManuscript(call.fields);
  MINER_RETURN_IF_ERROR(call.fields.status());
  return PlayedJson(manuscript);
}

Answer LookAtPosition(Site& site, Call& call) {
  MINER_ASSIGN_OR_RETURN(const Position position, ReadPositionLast(call.fields));
  MINER_ASSIGN_OR_RETURN(const ExaminedPosition look, site.Do(LookRequest{position}));
  return ExaminedPositionJson(look);
}

Answer StartExamining(Site& site, Call& call) {
  const std::optional<std::string> online = ReadOnline(site, call.fields);
  MINER_ASSIGN_OR_RETURN(const Position position, ReadPositionLast(call.fields));
  const ExamineRequest request{position, site.equipment.syzygy, site.equipment.engine, online};
  const JobLabel label{"position", "Valuing the moves on the board"};
  return site.jobs.Start(label, [&site, request](Job& job, const News& /*tell*/) -> Answer {
    MINER_ASSIGN_OR_RETURN(const ExaminedPosition found, site.workbench.Run(request, job));
    return ExaminedPositionJson(found);
  });
}

JobLabel LabelOfStudy(const char* kind, const char* doing, const Manuscript& manuscript) {
  const std::string title = TagValue(manuscript.tags, "Title");
  return {kind,
          doing + (title.empty() ? Material::Of(manuscript.setup.board).Name() : title),
          {{"study", ManuscriptJson(manuscript)}}};
}

Answer VerdictAnswer(const CheckReport& report) {
  if (report.studies.empty()) return absl::InvalidArgumentError(report.errors.at(0));
  return Json{{"sheet", SheetJson(report.request, report.studies.front())},
              {"plays", PlaysJson(report.games)}};
}

Answer StartVerdict(Site& site, Call& call) {
  CheckManuscriptRequest request{ReadManuscript(call.fields), ReadTolerance(call.fields),
                                 site.equipment.syzygy, site.equipment.engine};
  request.online = ReadOnline(site, call.fields);
  const Budget budget{.unlimited = call.fields.Flag("exact")};
  MINER_RETURN_IF_ERROR(call.fields.status());
  const auto work = [&site, request](Job& job, const News& tell) -> Answer {
    CheckManuscriptRequest told = request;
    told.past_the_tables = [&](const Quote& quote) { return tell({{"cost", QuoteJson(quote)}}); };
    told.exact_part = [&](const CheckReport& report) -> absl::Status {
      MINER_ASSIGN_OR_RETURN(Json part, VerdictAnswer(report));
      return tell({{"exact_part", std::move(part)}});
    };
    MINER_ASSIGN_OR_RETURN(const CheckReport report, site.workbench.Run(told, job));
    if (!report.studies.empty()) {
      const KeepStudyVerdictRequest kept{VerdictQuestion(request.manuscript, request.tolerance),
                                         CompactJson(BriefVerdictJson(report.studies.front()))};
      MINER_RETURN_IF_ERROR(site.workbench.Run(kept, job));
    }
    return VerdictAnswer(report);
  };
  return site.jobs.Start(budget.unlimited ? LabelOfStudy("verdict", "Solving ", request.manuscript)
                                          : JobLabel{"verdict", "Checking a study"},
                         work, budget);
}

absl::StatusOr<Square> ParseHeldSquare(const std::string& name) {
  if (const std::optional<Square> square = Square::Parse(name)) return *square;
  return absl::InvalidArgumentError("must be a square, such as c6");
}

Answer StartPlacements(Site& site, Call& call) {
  Fields& fields = call.fields;
  fields.Require("man");
  const PlacementsRequest request{
      ReadManuscript(fields),
      {fields.Parsed("man", ParseMan).value_or(Piece()), fields.Parsed("from", ParseHeldSquare)},
      ReadTolerance(fields),
      site.equipment.syzygy};
  MINER_RETURN_IF_ERROR(fields.status());
  const JobLabel label{"placements", "Judging the squares for a man"};
  return site.jobs.Start(label, [&site, request](Job& job, const News& tell) {
    PlacementsRequest told = request;
    told.judged = [&](const Placement& placement) { return tell(PlacementJson(placement)); };
    return EmptyAnswer(site.workbench.Run(told, job));
  });
}

// A FindNeighboursRequest or a FindIntroductionsRequest.
template <typename Request>
Answer StartFinding(Site& site, Call& call) {
  const Manuscript manuscript = ReadManuscript(call.fields);
  Request request{{.source = {}, .goal = manuscript.goal, .written_out = kFindsShown}};
  Budget budget;
  FieldTable table;
  DeclareComposing(table, request.start, budget);
  if constexpr (std::is_same_v<Request, FindIntroductionsRequest>)
    DeclareIntroductions(table, request);
  call.fields.Read(table);
  if (call.fields.Flag("opinions")) request.start.engine = site.equipment.engine;
  MINER_RETURN_IF_ERROR(call.fields.status());
  MINER_ASSIGN_OR_RETURN(const PlayedManuscript played, Play(manuscript));
  request.start.source = StudySource::Of(played.game);
  return site.jobs.Start(
      std::is_same_v<Request, FindNeighboursRequest>
          ? LabelOfStudy("neighbours", "Cures and twins of ", manuscript)
          : LabelOfStudy("introductions", "Introductions to ", manuscript),
      [&site, request](Job& job, const News& /*tell*/) -> Answer {
        MINER_ASSIGN_OR_RETURN(const auto found, site.workbench.Run(request, job));
        return FindsJson(found);
      },
      budget);
}

Answer StartComposing(Site& site, Call& call) {
  const Manuscript manuscript = ReadManuscript(call.fields);
  ComposeRequest request{{.source = {}, .goal = manuscript.goal, .engine = site.equipment.engine}};
  Budget budget;
  FieldTable table;
  DeclareComposing(table, request.start, budget);
  DeclareWishes(table, request);
  call.fields.Read(table);
  MINER_RETURN_IF_ERROR(call.fields.status());
  MINER_ASSIGN_OR_RETURN(const PlayedManuscript played, Play(manuscript));
  request.start.source = StudySource::Of(played.game);
  const auto work = [&site, request](Job& job, const News& tell) -> Answer {
    ComposeRequest told = request;
    told.so_far = [&](const Composition& so_far) { return tell(FindsJson(so_far)); };
    MINER_ASSIGN_OR_RETURN(const Composed composed, site.workbench.Run(told, job));
    return FindsJson(composed.composition);
  };
  return site.jobs.Start(LabelOfStudy("compose", "Composing from ", manuscript), work, budget);
}

}  // namespace

std::span<const Route> BoardRoutes() {
  static constexpr std::array kRoutes = {
      Route{HttpMethod::kGet, "position", LookAtPosition},
      Route{HttpMethod::kPost, "play", PlayStudy},
      Route{HttpMethod::kPost, "read", ReadStudy, kMostStudyFileBytes},
      Route{HttpMethod::kPost, "moves", ReadTypedMoves},
      Route{HttpMethod::kPost, "jobs/position", StartExamining},
      Route{HttpMethod::kPost, "jobs/verdict", StartVerdict},
      Route{HttpMethod::kPost, "jobs/placements", StartPlacements},
      Route{HttpMethod::kPost, "jobs/neighbours", StartFinding<FindNeighboursRequest>},
      Route{HttpMethod::kPost, "jobs/introductions", StartFinding<FindIntroductionsRequest>},
      Route{HttpMethod::kPost, "jobs/compose", StartComposing}};
  return kRoutes;
}

}  // namespace miner
