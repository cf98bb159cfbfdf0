// The routes of the library: the corpus and the table store.
#include <array>
#include <limits>
#include <nlohmann/json.hpp>

#include "chess/notation/gbr.h"
#include "platform/status.h"
#include "reports/json/corpus_json.h"
#include "reports/json/table_json.h"
#include "reports/pages/list_pages.h"
#include "server/routes/routes.h"
#include "workbench/requests/search_fields.h"

namespace miner {
namespace {

constexpr std::size_t kEntriesShown = 200;

// For a request whose view is a whole JSON document.
template <typename Request, typename View>
Answer StartWithView(Site& site, const Call& call, const JobLabel& label, Request request,
                     View view) {
  MINER_RETURN_IF_ERROR(call.fields.status());
  return site.jobs.Start(
      label, [&site, request = std::move(request), view](Job& job, const News& /*tell*/) -> Answer {
        MINER_ASSIGN_OR_RETURN(const auto result, site.workbench.Run(request, job));
        return view(result);
      });
}

Answer StartCounting(Site& site, Call& call) {
  return StartWithView(site, call, {"corpus", "Counting the corpus"}, CorpusStatsRequest(),
                       CorpusSummaryJson);
}

Answer StartImport(Site& site, Call& call) {
  ImportSourceRequest request{TakeUpload(call)};
  const JobLabel label{"import", "Importing " + request.source.text, Json::object()};
  return StartWithView(site, call, label, std::move(request), ImportJson);
}

Answer StartRemovingCollection(Site& site, Call& call) {
  call.fields.Require("from");
  SearchQuery query;
  query.origin = call.fields.Text("from");
  return StartWithView(site, call, {"remove", "Removing " + query.origin},
                       RemoveEntriesRequest{query},
                       [](std::size_t count) { return CountJson("removed", count); });
}

Answer StartListingTables(Site& site, Call& call) {
  return StartWithView(site, call, {"tables", "Listing the tables"}, ListTablesRequest(),
                       TablesJson);
}

Answer StartPruning(Site& site, Call& call) {
  PruneTablesRequest request{.all = call.fields.Flag("all")};
  if (const auto material = call.fields.Parsed("material", ParseMaterial)) {
    request.selection.materials = {*material};
  }
  return StartWithView(site, call, {"prune", "Removing tables"}, request, PrunedJson);
}

Answer StartLimiting(Site& site, Call& call) {
  const bool is_lifted = call.fields.Flag("none");
  if (!is_lifted) call.fields.Require("bytes");
  const auto bytes = static_cast<std::uint64_t>(
      call.fields.Number("bytes", 1, std::numeric_limits<std::int64_t>::max()).value_or(1));
  return StartWithView(site, call, {"limit", "Setting the limit of the tables"},
                       LimitStoreRequest{is_lifted ? kNoStoreLimit : bytes}, StoreJson);
}

Answer StartSearch(Site& site, Call& call) {
  QueryForm form;
  FieldTable table;
  form.Declare(table);
  call.fields.Read(table);
  MINER_RETURN_IF_ERROR(call.fields.status());
  MINER_ASSIGN_OR_RETURN(SearchQuery query, form.Get());
  query.takes_built_in = true;
  return site.jobs.Start(
      {"search", "Searching the corpus"}, [&site, query](Job& job, const News& /*tell*/) -> Answer {
        std::vector<FoundEntry> shown;
        const SearchRequest request{.query = query, .top = kEntriesShown, .found = AddingTo(shown)};
        MINER_ASSIGN_OR_RETURN(const SearchCount count, site.workbench.Run(request, job));
        return SearchPageJson(count.total, shown);
      });
}

}  // namespace

std::span<const Route> LibraryRoutes() {
  static constexpr std::array kRoutes = {
      Route{HttpMethod::kPost, "jobs/corpus", StartCounting},
      Route{HttpMethod::kPost, "jobs/import", StartImport, kMostCollectionBytes},
      Route{HttpMethod::kPost, "jobs/remove", StartRemovingCollection},
      Route{HttpMethod::kPost, "jobs/search", StartSearch},
      Route{HttpMethod::kPost, "jobs/tables", StartListingTables},
      Route{HttpMethod::kPost, "jobs/prune", StartPruning},
      Route{HttpMethod::kPost, "jobs/limit", StartLimiting}};
  return kRoutes;
}

}  // namespace miner
