#include "workbench/commands/tables.h"

#include <chrono>

#include "miner/family/family_tiles.h"
#include "platform/status.h"
#include "solver/tables/kept_tables.h"
#include "workbench/workbench.h"

namespace miner {

std::uint64_t TableList::Bytes() const {
  std::uint64_t bytes = 0;
  for (const StoredTable& table : tables) bytes += table.Bytes();
  return bytes;
}

std::uint64_t TableList::BytesOfBounds() const {
  std::uint64_t bytes = 0;
  for (const StoredBounds& file : bounds) bytes += file.bytes;
  return bytes;
}

std::vector<DamagedFile> TableList::UnreadableFiles() const {
  std::vector<DamagedFile> unreadable;
  for (const StoredTable& table : tables) {
    for (const TableFile& file : table.files) {
      if (!file.fault.ok()) unreadable.push_back({file.path, std::string(file.fault.message())});
    }
  }
  for (const StoredBounds& file : bounds) {
    if (!file.fault.ok()) unreadable.push_back({file.path, std::string(file.fault.message())});
  }
  return unreadable;
}

absl::StatusOr<FamilyEstimate> Workbench::Run(const EstimateSolvingRequest& request,
                                              Job& job) const {
  const SolveRequest& solving = request.solving;
  MINER_ASSIGN_OR_RETURN(const TablebaseOptions tables, resources_.Tables(job, solving.rules));
  MINER_ASSIGN_OR_RETURN(const FamilyTiles tiles, FamilyTiles::Of(solving.family));
  Tablebase tablebase(tables);
  MINER_ASSIGN_OR_RETURN(const Cost cost, tiles.Estimate(tablebase, solving.metric));
  return FamilyEstimate{solving.family, tiles.CountPositions(), cost, tables.memory_bytes};
}

absl::StatusOr<SolveSummary> Workbench::Run(const SolveRequest& request, Job& job) const {
  MINER_ASSIGN_OR_RETURN(TablebaseOptions tables, resources_.Tables(job, request.rules));
  tables.caches = false;
  MINER_ASSIGN_OR_RETURN(const FamilyTiles tiles, FamilyTiles::Of(request.family));
  Tablebase tablebase(tables);
  MINER_ASSIGN_OR_RETURN(const Cost cost, tiles.Estimate(tablebase, request.metric));
  if (tiles.Empty()) return absl::InvalidArgumentError("no legal position meets these constraints");

  const auto start = std::chrono::steady_clock::now();
  MINER_RETURN_IF_ERROR(tiles.Solve(tablebase, request.metric));
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  if (tablebase.solved_slices() < cost.slices && MayWriteIn(tables.data_dir))
    MINER_RETURN_IF_ERROR(KeepTables(tables, tiles.slices(), request.metric));
  return SolveSummary{{request.rules, request.family.material, request.metric},
                      cost,
                      tablebase.solved_slices(),
                      taken.count()};
}

absl::StatusOr<TableList> Workbench::Run(const ListTablesRequest& request, Job& job) const {
  MINER_RETURN_IF_ERROR(CheckNotStopped(&job));
  MINER_ASSIGN_OR_RETURN(std::vector<StoredTable> tables,
                         ListTables(resources_.data_dir(), request.selection, &job));
  MINER_ASSIGN_OR_RETURN(std::vector<StoredBounds> bounds,
                         ListBounds(resources_.data_dir(), request.selection));
  MINER_ASSIGN_OR_RETURN(StoreState store, Run(LimitStoreRequest(), job));
  return TableList{resources_.data_dir(), std::move(tables), std::move(bounds), std::move(store)};
}

absl::StatusOr<StoreState> Workbench::Run(const LimitStoreRequest& request, Job& job) const {
  MINER_RETURN_IF_ERROR(CheckNotStopped(&job));
  StoreLimit& limit = resources_.store_limit();
  Trimming trimming;
  if (request.bytes) {
    MINER_RETURN_IF_ERROR(limit.Set(*request.bytes));
    MINER_ASSIGN_OR_RETURN(trimming, limit.Enforce(/*measures=*/true));
  }
  return StoreState{limit.Bytes(), MeasureStore(resources_.data_dir()), trimming.dropped};
}

absl::StatusOr<Pruned> Workbench::Run(const PruneTablesRequest& request, Job& job) const {
  MINER_RETURN_IF_ERROR(CheckNotStopped(&job));
  const TableSelection& selection = request.selection;
  const bool has_choice =
      request.all || !selection.materials.empty() || selection.rules || selection.metric;
  const Pruning pruning = has_choice ? Pruning::kAll : Pruning::kUseless;
  MINER_ASSIGN_OR_RETURN(const Pruned tables,
                         PruneTables(resources_.data_dir(), selection, pruning, &job));
  MINER_ASSIGN_OR_RETURN(const Pruned bounds,
                         PruneBounds(resources_.data_dir(), selection, pruning, &job));
  return Pruned{tables.files + bounds.files, tables.bytes + bounds.bytes};
}

absl::StatusOr<Verification> Workbench::Run(const VerifyTablesRequest& request, Job& job) const {
  MINER_ASSIGN_OR_RETURN(TablebaseOptions tables, resources_.Tables(job, Rules::kCodex));
  return VerifyTables(std::move(tables), request.selection, request.sample, request.checking);
}

}  // namespace miner
