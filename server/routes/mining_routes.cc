// The routes of mining: what a family would cost, mining it, and the saved runs.
#include <array>
#include <nlohmann/json.hpp>

#include "platform/status.h"
#include "reports/json/family_json.h"
#include "reports/json/run_json.h"
#include "reports/pages/family_page.h"
#include "reports/text/numbers.h"
#include "server/routes/routes.h"
#include "workbench/requests/mining_fields.h"

namespace miner {
namespace {

absl::StatusOr<FamilyRequest> ReadFamilyRequest(const Site& site, Fields& fields) {
  RunForm form;
  fields.Require("material");
  fields.Read(form.Table());
  if (form.selection.top.value_or(1) == 0 || form.selection.top > kCardsShownUnasked)
    fields.Fault("top", "must be from 1 to " + std::to_string(kCardsShownUnasked));
  MINER_RETURN_IF_ERROR(fields.status());
  const MiningRequest mining = form.Request();
  MINER_RETURN_IF_ERROR(CheckMiningRequest(mining));
  return FamilyRequest{mining, form.rules, site.equipment.syzygy, form.selection, {.page = true}};
}

Answer StartEstimate(Site& site, Call& call) {
  MINER_ASSIGN_OR_RETURN(const FamilyRequest request, ReadFamilyRequest(site, call.fields));
  return site.jobs.Start(
      {"estimate", "Counting a family"}, [&site, request](Job& job, const News& tell) -> Answer {
        MINER_RETURN_IF_ERROR(
            tell({{"command", MiningCommand(request.mining, request.rules, request.selection)}}));
        MINER_ASSIGN_OR_RETURN(
            const FamilyEstimate estimate,
            site.workbench.Run(EstimateFamilyRequest{request.mining, request.rules, request.syzygy},
                               job));
        Json json = EstimateJson(estimate);
        json["time"] = DurationText(estimate.cost.seconds + estimate.ranking_seconds);
        return json;
      });
}

Answer StartMining(Site& site, Call& call) {
  MINER_ASSIGN_OR_RETURN(const FamilyRequest request, ReadFamilyRequest(site, call.fields));
  const JobLabel label{"family", "Mining " + request.mining.family.material.Name(), Json::object()};
  return site.jobs.Start(label, [&site, request](Job& job, const News& /*tell*/) -> Answer {
    MINER_ASSIGN_OR_RETURN(const MinedFamily mined, site.workbench.Run(request, job));
    MINER_RETURN_IF_ERROR(mined.report.status());
    Json json = {{"page", FamilyPageJson(*mined.report)}};
    if (const absl::StatusOr<RunId>& saved = mined.saved.value(); saved.ok()) {
      json["run"] = *saved;
    } else {
      job.Warn("the run is not saved: " + std::string(saved.status().message()));
    }
    return json;
  });
}

Answer StartReport(Site& site, Call& call) {
  call.fields.Require("run");
  const std::int64_t run = call.fields.Number("run", 1).value_or(0);
  MINER_RETURN_IF_ERROR(call.fields.status());
  return site.jobs.Start(
      {"report", "Opening a saved run"}, [&site, run](Job& job, const News& /*tell*/) -> Answer {
        const ReportRequest request{.run = std::to_string(run), .parts = {.page = true}};
        MINER_ASSIGN_OR_RETURN(const FamilyReport report, site.workbench.Run(request, job));
        if (report.lacks_details)
          job.Warn("some tries and side lines are left out, since their tables have been removed");
        return Json{{"page", FamilyPageJson(report)}, {"run", run}};
      });
}

Answer ListSavedRuns(Site& site, Call& /*call*/) {
  MINER_ASSIGN_OR_RETURN(const std::vector<RunSummary> runs, site.Do(ListRunsRequest()));
  return RunsJson(runs);
}

Answer RemoveSavedRun(Site& site, Call& call) {
  return EmptyAnswer(site.Do(RemoveRunsRequest{{call.id}}).status());
}

}  // namespace

std::span<const Route> MiningRoutes() {
  static constexpr std::array kRoutes = {
      Route{HttpMethod::kPost, "jobs/estimate", StartEstimate},
      Route{HttpMethod::kPost, "jobs/family", StartMining},
      Route{HttpMethod::kPost, "jobs/report", StartReport},
      Route{HttpMethod::kGet, "runs", ListSavedRuns},
      Route{HttpMethod::kDelete, R"(runs/(\d{1,9}))", RemoveSavedRun}};
  return kRoutes;
}

}  // namespace miner
