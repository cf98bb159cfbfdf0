#include "workbench/commands/zugzwangs.h"

#include <algorithm>

#include "miner/family/family_tiles.h"
#include "miner/mining/atlas.h"
#include "miner/mining/bounded_zugzwangs.h"
#include "miner/mining/family_bounds.h"
#include "miner/mining/illustration.h"
#include "miner/mining/zugzwang_studies.h"
#include "platform/files/file.h"
#include "platform/status.h"
#include "platform/threads/threads.h"
#include "workbench/workbench.h"

namespace miner {
namespace {

absl::StatusOr<std::size_t> KeepZugzwangs(absl::StatusOr<Corpus>& corpus,
                                          const ZugzwangList& list) {
  MINER_RETURN_IF_ERROR(corpus.status());
  MINER_ASSIGN_OR_RETURN(const ImportReport report, ImportZugzwangs(*corpus, list.zugzwangs));
  return report.imported;
}

ZugzwangsEstimate::Part PartOf(const AtlasCost& cost) {
  return {cost.thread_seconds / static_cast<double>(ThreadCount()), cost.memory_bytes,
          cost.peak_disk_bytes};
}

absl::StatusOr<AtlasCost> CostOfAtlas(const TablebaseOptions& tables, AtlasScope scope,
                                      Metric depths) {
  scope.depths = depths;
  scope.plans_depths = true;
  MINER_ASSIGN_OR_RETURN(const auto steps, PlanAtlas(tables, scope));
  return CostOfSteps(steps, tables.rules);
}

absl::StatusOr<ZugzwangList> ListAtlas(const TablebaseOptions& tables, AtlasScope scope,
                                       const ZugzwangsRequest& request) {
  MINER_ASSIGN_OR_RETURN(ZugzwangList list, CompleteAtlas(tables, scope));
  scope.depths = request.DepthsInForce();
  if (scope.depths == Metric::kResult) return list;
  MINER_ASSIGN_OR_RETURN(const AtlasCost cost, CostOfAtlas(tables, scope, scope.depths));
  MINER_RETURN_IF_ERROR(
      Tell(request.quoted, {list, scope.depths, PartOf(cost).seconds, cost.peak_disk_bytes}));
  return CompleteAtlas(tables, scope);
}

// Nothing if the family is to be searched in whole tables.
absl::StatusOr<std::optional<std::uint64_t>> BudgetOfSearch(Tablebase& tablebase,
                                                            const ZugzwangsRequest& request) {
  const std::optional<std::uint64_t> whole_tables;
  if (request.up_to || request.ranks_by_solution) return whole_tables;
  MINER_ASSIGN_OR_RETURN(const FamilyTiles tiles, FamilyTiles::Of(request.family));
  MINER_ASSIGN_OR_RETURN(const auto budget, BudgetForBounds(tablebase, tiles, Metric::kResult,
                                                            Need::kOwnDepths, request.budget));
  // Whole tables give the depths too, so bounds are no shortcut here.
  return budget == kNoLimit ? whole_tables : budget;
}

absl::StatusOr<ZugzwangList> ListZugzwangs(Tablebase& tablebase, const ZugzwangsRequest& request) {
  const TablebaseOptions& tables = tablebase.options();
  // A read-only data folder can keep no atlas, but may have all the tables.
  std::error_code ignored;
  if (const std::optional<AtlasScope> scope = request.Atlas();
      scope && (MayWriteIn(tables.data_dir) || !std::filesystem::exists(tables.data_dir, ignored)))
    return ListAtlas(tables, *scope, request);
  MINER_ASSIGN_OR_RETURN(const auto budget, BudgetOfSearch(tablebase, request));
  if (budget) return FindZugzwangsByBounds(tablebase, request.family, *budget);
  const std::vector<Family> families =
      request.up_to ? FamiliesUpTo(*request.up_to) : std::vector{request.family};
  MINER_ASSIGN_OR_RETURN(ZugzwangList list, FindZugzwangs(tablebase, families, false));
  const Metric depths = request.DepthsInForce();
  if (depths == Metric::kResult) return list;
  MINER_ASSIGN_OR_RETURN(const Cost cost, CostOfDepths(tablebase, list.zugzwangs, depths));
  MINER_RETURN_IF_ERROR(Tell(request.quoted, {list, depths, cost.seconds, cost.disk_bytes}));
  MINER_RETURN_IF_ERROR(AddDepths(tablebase, list.zugzwangs, depths));
  return list;
}

}  // namespace

absl::StatusOr<ZugzwangsEstimate> Workbench::Run(const EstimateZugzwangsRequest& request,
                                                 Job& job) const {
  const ZugzwangsRequest& search = request.search;
  MINER_ASSIGN_OR_RETURN(const TablebaseOptions tables, resources_.Tables(job, search.rules));
  ZugzwangsEstimate estimate{.metric = search.DepthsInForce(),
                             .memory_allowed = tables.memory_bytes};
  const auto part_for = [&](Metric metric) -> absl::StatusOr<ZugzwangsEstimate::Part> {
    if (const std::optional<AtlasScope> scope = search.Atlas()) {
      MINER_ASSIGN_OR_RETURN(const AtlasCost cost, CostOfAtlas(tables, *scope, metric));
      estimate.materials = cost.materials;
      estimate.materials_left = cost.materials_left;
      return PartOf(cost);
    }
    MINER_ASSIGN_OR_RETURN(const FamilyTiles tiles, FamilyTiles::Of(search.family));
    Tablebase tablebase(tables);
    MINER_ASSIGN_OR_RETURN(const Cost cost, tiles.Estimate(tablebase, metric));
    return ZugzwangsEstimate::Part{cost.seconds, cost.memory_bytes, cost.disk_bytes};
  };
  MINER_ASSIGN_OR_RETURN(estimate.list, part_for(Metric::kResult));
  if (estimate.metric != Metric::kResult) {
    MINER_ASSIGN_OR_RETURN(estimate.depths, part_for(estimate.metric));
  }
  return estimate;
}

absl::StatusOr<FoundZugzwangs> Workbench::Run(const ZugzwangsRequest& request, Job& job) const {
  MINER_ASSIGN_OR_RETURN(TablebaseOptions tables, resources_.Tables(job, request.rules));
  // The largest atlas takes many runs, and itself drops the tables that it needs no more.
  tables.caches = request.Atlas().value_or(AtlasScope{0}).men != kMostAtlasMen;
  Tablebase tablebase(tables);
  std::optional<absl::StatusOr<Corpus>> corpus;
  if (request.keep && request.rules == Rules::kCodex) {
    corpus = resources_.OpenCorpus(job, Resources::Access::kCreate);
    MINER_RETURN_IF_ERROR(CheckNotStopped(&job));
    if (!corpus->ok())
      job.Warn("the corpus cannot be written, so the zugzwangs will only be listed");
  }
  MINER_ASSIGN_OR_RETURN(ZugzwangList list, ListZugzwangs(tablebase, request));
  if (request.ranks_by_solution)
    MINER_RETURN_IF_ERROR(
        RankByStudies(tablebase, request.family, {tables.memory_bytes, &job}, list));
  MINER_RETURN_IF_ERROR(Tell(request.found, list));
  FoundZugzwangs found{std::move(list)};
  if (corpus) {
    const absl::StatusOr<std::size_t> stored = KeepZugzwangs(*corpus, found.list);
    if (absl::IsCancelled(stored.status())) return stored.status();
    if (stored.ok()) found.stored = *stored;
    found.not_kept = stored.status();
  }
  // Best play needs depths, which bounds lack.
  if (found.list.bounds) return found;
  const std::span<const Zugzwang> all = found.list.zugzwangs;
  for (const Zugzwang& zugzwang : all.first(std::min(request.played_out, all.size()))) {
    MINER_ASSIGN_OR_RETURN(Game game, ZugzwangGame(tablebase, zugzwang));
    found.games.played.try_emplace(zugzwang.position, std::move(game));
  }
  return found;
}

}  // namespace miner
