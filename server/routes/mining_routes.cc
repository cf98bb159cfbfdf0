// The routes of mining: what a family would cost, mining it, and the saved runs.
#include <array>
#include <nlohmann/json.hpp>

#include "chess/notation/gbr.h"
#include "miner/family/family_options.h"
#include "miner/ideas/idea.h"
#include "platform/status.h"
#include "reports/json/family_json.h"
#include "reports/json/run_json.h"
#include "reports/pages/family_page.h"
#include "reports/text/numbers.h"
#include "runs/run_command.h"
#include "server/manuscript_json.h"
#include "server/routes/routes.h"

namespace miner {
namespace {

Family ReadFamily(Fields& fields) {
  fields.Require("material");
  Family family{.material = fields.Parsed("material", ParseMaterial).value_or(Material()),
                .pawn_files = fields.Parsed("pawns_files", ParsePawnFiles).value_or(PawnFiles()),
                .bishops = fields
                               .Choice<Bishops>("bishops", {{"opposite", Bishops::kOpposite},
                                                            {"same", Bishops::kSame}})
                               .value_or(Bishops::kAny),
                .no_passed_pawns = fields.Flag("no_passed_pawns"),
                .no_blocked_pawns = fields.Flag("no_blocked_pawns"),
                .no_check = fields.Flag("no_check")};
  for (const std::string& text : fields.Texts("fixes")) {
    if (const auto fix = fields.Checked("fixes", ParseFix(text))) family.fixes.push_back(*fix);
  }
  return family;
}

IdeaRequest ReadIdea(Fields& fields) {
  return {.ends = fields.Texts("ends"),
          .flip = fields.Flag("flip"),
          .shift = fields.Flag("shift"),
          .line = fields.Text("line"),
          .needs = fields.Text("needs"),
          .echo = fields.Flag("echo")};
}

absl::StatusOr<FamilyRequest> ReadFamilyRequest(const Site& site, Fields& fields) {
  MiningRequest mining{.family = ReadFamily(fields), .idea = ReadIdea(fields)};
  mining.goal = ReadGoal(fields).value_or(DefaultGoal(mining.idea));
  if (const auto moves = fields.Number("max_moves", 1)) mining.max_moves = static_cast<int>(*moves);
  mining.ends_clearly = fields.Flag("ends_clearly");
  mining.no_queen_ending = fields.Flag("no_queen_ending");
  if (const auto plies = fields.Number("min_dtz")) mining.min_dtz = static_cast<int>(*plies);
  if (const auto pool = fields.Number("pool", 1, kLargestPool))
    mining.pool = static_cast<std::uint64_t>(*pool);
  mining.keep_cooked = fields.Flag("keep_cooked");
  mining.themes = fields.Parsed("themes", ParseThemes).value_or(std::vector<Theme>());
  mining.tolerance = ReadTolerance(fields);
  mining.ranking = fields
                       .Choice<Ranking>("rank", {{"only-moves", Ranking::kOnlyMoves},
                                                 {"dtz", Ranking::kDtz},
                                                 {"solution", Ranking::kSolution}})
                       .value_or(DefaultRanking(mining));
  RunSelection selection{.novel = fields.Flag("novel")};
  if (const auto top = fields.Number("top", 1, kCardsShownUnasked))
    selection.top = static_cast<std::size_t>(*top);
  MINER_RETURN_IF_ERROR(fields.status());
  MINER_RETURN_IF_ERROR(CheckFamily(mining.family));
  MINER_RETURN_IF_ERROR(CheckMiningRequest(mining));
  return FamilyRequest{.mining = mining,
                       .syzygy = site.equipment.syzygy,
                       .selection = selection,
                       .parts = {.page = true}};
}

Answer StartEstimate(Site& site, Call& call) {
  MINER_ASSIGN_OR_RETURN(const FamilyRequest request, ReadFamilyRequest(site, call.fields));
  return site.jobs.Start([&site, request](Job& job, const News& tell) -> Answer {
    MINER_RETURN_IF_ERROR(tell({{"command", RunCommand({{request.mining}, request.selection})}}));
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
  return site.jobs.Start([&site, request](Job& job, const News& /*tell*/) -> Answer {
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
  return site.jobs.Start([&site, run](Job& job, const News& /*tell*/) -> Answer {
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
