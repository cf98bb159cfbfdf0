// The routes of a judge: keeping a tourney's file, and checking it.
#include <array>
#include <nlohmann/json.hpp>

#include "platform/status.h"
#include "reports/pages/check_page.h"
#include "reports/pages/page.h"
#include "reports/pgn/check_pgn.h"
#include "server/routes/routes.h"
#include "workbench/requests/study_fields.h"

namespace miner {
namespace {

Answer KeepTourney(Site& site, Call& call) {
  const KeepTourneyRequest request{TakeUpload(call)};
  MINER_RETURN_IF_ERROR(call.fields.status());
  return site.AnswerWithWarnings(request, [](TourneyId id) { return Json{{"id", id}}; });
}

Json TourneysJson(const std::vector<Tourney>& tourneys) {
  Json list = Json::array();
  for (const Tourney& tourney : tourneys) {
    list.push_back({{"id", tourney.id}, {"saved", tourney.saved}, {"name", tourney.source.text}});
  }
  return Json{{"tourneys", std::move(list)}};
}

Answer ListTourneys(Site& site, Call& /*call*/) {
  return site.AnswerWithWarnings(ListTourneysRequest(), TourneysJson);
}

Answer RemoveTourney(Site& site, Call& call) {
  return EmptyAnswer(site.Do(RemoveTourneyRequest{IdOf<TourneyId>(call)}));
}

Answer StartChecking(Site& site, Call& call) {
  Fields& fields = call.fields;
  fields.Require("tourney");
  const auto id = static_cast<TourneyId>(fields.Number("tourney", 1).value_or(0));
  CheckRequest judging{.indicators = IndicatorDetail::kNone};
  Budget budget;
  FieldTable table;
  DeclareJudging(table, judging, budget);
  fields.Read(table);
  MINER_RETURN_IF_ERROR(fields.status());
  MINER_ASSIGN_OR_RETURN(Tourney tourney, site.Do(OpenTourneyRequest{id}));
  return site.jobs.Start(
      [&site, judging, source = std::move(tourney.source)](Job& job, const News& tell) -> Answer {
        const CheckStudiesRequest request{
            .source = source,
            .judging = judging,
            .syzygy = site.equipment.syzygy,
            .for_page = true,
            .engine = site.equipment.engine,
            .checked = [&](const CheckedEntry& study) { return tell(SheetJson(judging, study)); }};
        MINER_ASSIGN_OR_RETURN(const CheckReport report, site.workbench.Run(request, job));
        return Json{{"errors", report.errors},
                    {"plays", PlaysJson(report.games)},
                    {"pgn", CheckPgn(report)},
                    {"html", CheckHtml(report)}};
      },
      budget);
}

}  // namespace

std::span<const Route> JudgingRoutes() {
  static constexpr std::array kRoutes = {
      Route{HttpMethod::kPost, "tourneys", KeepTourney, kMostStudyFileBytes},
      Route{HttpMethod::kGet, "tourneys", ListTourneys},
      Route{HttpMethod::kDelete, R"(tourneys/(\d{1,9}))", RemoveTourney},
      Route{HttpMethod::kPost, "jobs/check", StartChecking}};
  return kRoutes;
}

}  // namespace miner
