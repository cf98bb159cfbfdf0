#include "solver/tables/kept_tables.h"

#include <set>

#include "platform/files/paths.h"
#include "platform/status.h"
#include "solver/planning/plan.h"
#include "solver/store/inventory.h"
#include "solver/store/store.h"
#include "solver/store/store_limit.h"

namespace miner {
namespace {

absl::Status KeepPack(const std::filesystem::path& pack) {
  if (!IsDroppable(pack)) return absl::OkStatus();
  // Another job may have been quicker.
  const absl::Status moved = RenameFile(pack, KeptPathOf(pack));
  return absl::IsNotFound(moved) ? absl::OkStatus() : moved;
}

}  // namespace

absl::Status KeepTables(const TablebaseOptions& tables, std::span<const Slice> slices,
                        Metric metric) {
  Progress silence;
  Store store(tables.data_dir, tables.rules, silence);
  std::set<std::shared_ptr<const std::filesystem::path>> packs;
  const auto note_and_go_on = [&](const SliceJob& job) {
    if (auto pack = store.PackOf(job.slice, job.metric)) packs.insert(std::move(pack));
    return false;
  };
  MINER_RETURN_IF_ERROR(
      MakePlan(slices, tables.rules, metric, note_and_go_on, tables.progress).status());
  for (const auto& pack : packs) MINER_RETURN_IF_ERROR(KeepPack(*pack));
  return absl::OkStatus();
}

absl::Status KeepTablesUpTo(const TablebaseOptions& tables, int men) {
  MINER_ASSIGN_OR_RETURN(const std::vector<StoredTable> stored,
                         ListTables(tables.data_dir, {{}, tables.rules, {}}, tables.progress));
  for (const StoredTable& table : stored) {
    if (table.kind.material.MenCount() > men) continue;
    for (const TableFile& file : table.files) MINER_RETURN_IF_ERROR(KeepPack(file.path));
  }
  return absl::OkStatus();
}

}  // namespace miner
