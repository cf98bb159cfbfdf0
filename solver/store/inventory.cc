#include "solver/store/inventory.h"

#include <algorithm>
#include <map>
#include <set>

#include "chess/notation/gbr.h"
#include "platform/status.h"
#include "solver/store/lease.h"
#include "solver/store/store.h"
#include "solver/tiles/for_blocks.h"
#include "solver/tiles/tile_index.h"

namespace miner {
namespace {

// Sorted. A folder that does not exist is empty.
absl::StatusOr<std::vector<std::filesystem::path>> Entries(const std::filesystem::path& folder) {
  absl::StatusOr<std::vector<std::filesystem::path>> paths = ListFolder(folder);
  if (absl::IsNotFound(paths.status())) paths.emplace();
  return paths;
}

// Calls `visit(rules, material, path)` for each file in the folder of a material.
template <typename Visit>
absl::Status ForEachFile(const std::filesystem::path& data_dir, const Progress* progress,
                         Visit visit) {
  for (const Rules rules : kAllRules) {
    MINER_ASSIGN_OR_RETURN(const auto folders,
                           Entries(FolderOf(data_dir, rules, {}).parent_path()));
    for (const std::filesystem::path& folder : folders) {
      const absl::StatusOr<Material> material = ParseMaterial(folder.filename().string());
      if (!material.ok() || folder != FolderOf(data_dir, rules, *material) ||
          material->BlackComesFirst() || !TileIndex::Exists(*material)) {
        continue;
      }
      MINER_ASSIGN_OR_RETURN(const auto paths, Entries(folder));
      for (const std::filesystem::path& path : paths) {
        MINER_RETURN_IF_ERROR(CheckNotStopped(progress));
        visit(rules, *material, path);
      }
    }
  }
  return absl::OkStatus();
}

absl::Status ReadIndexOf(TableFile& table_file) {
  MINER_ASSIGN_OR_RETURN(const File file, File::Open(table_file.path));
  MINER_ASSIGN_OR_RETURN(table_file.bytes, file.Size());
  MINER_ASSIGN_OR_RETURN(table_file.slices, ReadPackIndex(file, table_file.kind));
  return absl::OkStatus();
}

// Damage that was the share's, and not the file's, is not met twice.
absl::Status CheckAnew(TableFile file, const Progress* progress) {
  file.fault = ReadIndexOf(file);
  return CheckTableFile(file, progress);
}

absl::StatusOr<Pruned> RemoveLeftovers(const std::filesystem::path& data_dir,
                                       const TableSelection& selection, const Progress* progress) {
  RemoveAbandonedLeases(data_dir);
  Pruned pruned;
  const auto clear = [&](Rules rules, const Material& material, const std::filesystem::path& path) {
    std::error_code error;
    const std::uint64_t bytes = std::filesystem::file_size(path, error);
    if (error) return;
    const std::optional<Metric> metric = MetricOfCheckpoint(path);
    // A checkpoint that can be locked is not in use.
    const bool is_removed = metric ? selection.Includes({rules, material, *metric}) &&
                                         File::TryLock(path) && RemoveFile(path).ok()
                                   : RemoveIfAbandoned(path);
    if (is_removed) pruned.Add(bytes);
  };
  MINER_RETURN_IF_ERROR(ForEachFile(data_dir, progress, clear));
  return pruned;
}

// The slices of the files that stay. One that may be dropped stands in for none that may not.
class Holdings {
 public:
  // Says whether the file adds anything. Files with depths must come before those without.
  bool Add(const TableFile& file) {
    const bool adds_to_all = AddTo(held_, file);
    return IsDroppable(file.path) ? adds_to_all : AddTo(held_for_good_, file);
  }

 private:
  using Slices = std::set<std::pair<TableKind, ByColor<Bitboard>>>;

  static bool AddTo(Slices& held, const TableFile& file) {
    bool adds = false;
    for (const PackedSlice& slice : file.slices) {
      adds = held.emplace(file.kind, slice.pawns).second || adds;
      held.emplace(TableKind{file.kind.rules, file.kind.material, Metric::kResult}, slice.pawns);
    }
    return adds;
  }

  Slices held_;
  Slices held_for_good_;
};

}  // namespace

bool TableSelection::Includes(const TableKind& kind) const {
  return kind.rules == rules.value_or(kind.rules) && kind.metric == metric.value_or(kind.metric) &&
         (materials.empty() ||
          std::any_of(materials.begin(), materials.end(), [&](const Material& material) {
            return material == kind.material || material.ColorsSwapped() == kind.material;
          }));
}

std::uint64_t StoredTable::Bytes() const {
  std::uint64_t bytes = 0;
  for (const TableFile& file : files) bytes += file.bytes;
  return bytes;
}

std::vector<Slice> StoredTable::Slices() const {
  std::set<Slice> slices;
  for (const TableFile& file : files) {
    for (const PackedSlice& slice : file.slices) slices.insert({kind.material, slice.pawns});
  }
  return {slices.begin(), slices.end()};
}

absl::StatusOr<std::vector<StoredTable>> ListTables(const std::filesystem::path& data_dir,
                                                    const TableSelection& selection,
                                                    const Progress* progress) {
  std::map<std::tuple<Rules, int, std::string, Metric>, StoredTable> sorted;
  const auto enter = [&](Rules rules, const Material& material, const std::filesystem::path& path) {
    const std::optional<Metric> metric = MetricOfPack(path);
    if (!metric || !selection.Includes({rules, material, *metric})) return;
    TableFile file{path, {rules, material, *metric}};
    file.fault = ReadIndexOf(file);
    if (absl::IsNotFound(file.fault)) return;
    StoredTable& table = sorted[{rules, material.MenCount(), material.Name(), *metric}];
    table.kind = file.kind;
    table.files.push_back(std::move(file));
  };
  MINER_RETURN_IF_ERROR(ForEachFile(data_dir, progress, enter));
  std::vector<StoredTable> tables;
  tables.reserve(sorted.size());
  for (auto& [order, table] : sorted) {
    std::stable_partition(table.files.begin(), table.files.end(),
                          [](const TableFile& file) { return !IsDroppable(file.path); });
    tables.push_back(std::move(table));
  }
  return tables;
}

absl::Status CheckTableFile(const TableFile& file, const Progress* progress) {
  MINER_RETURN_IF_ERROR(file.fault);
  MINER_ASSIGN_OR_RETURN(const File pack, File::Open(file.path));
  const TableKind& kind = file.kind;
  return CheckEveryBlock(
      file.slices.size(), kind.material, progress, [&](std::size_t at, std::size_t block) {
        const PackedSlice& slice = file.slices[at];
        return ReadPackedBlock(pack, kind, slice,
                               {{kind.material, slice.pawns}, kind.metric, block})
            .status();
      });
}

absl::Status CheckEveryBlock(
    std::size_t slices, const Material& material, const Progress* progress,
    absl::FunctionRef<absl::Status(std::size_t slice, std::size_t block)> read) {
  const std::size_t blocks = BlockCount(TileIndex::TileCount(material));
  return TryBlocks(slices * blocks, true, [&](std::size_t first, std::size_t last) {
    for (std::size_t at = first; at < last; ++at) {
      MINER_RETURN_IF_ERROR(CheckNotStopped(progress));
      MINER_RETURN_IF_ERROR(read(at / blocks, at % blocks));
    }
    return absl::OkStatus();
  });
}

absl::StatusOr<Pruned> PruneTables(const std::filesystem::path& data_dir,
                                   const TableSelection& selection, Pruning pruning,
                                   Progress* progress) {
  MINER_ASSIGN_OR_RETURN(Pruned pruned, RemoveLeftovers(data_dir, selection, progress));
  MINER_ASSIGN_OR_RETURN(
      const std::vector<StoredTable> tables,
      ListTables(data_dir, {selection.materials, selection.rules, std::nullopt}, progress));
  Holdings holdings;
  for (auto table = tables.rbegin(); table != tables.rend(); ++table) {
    if (progress != nullptr) {
      progress->Advance("pruning tables", static_cast<double>(table - tables.rbegin()) /
                                              static_cast<double>(tables.size()));
    }
    for (const TableFile& file : table->files) {
      bool goes = selection.Includes(file.kind);
      if (pruning == Pruning::kUseless) {
        absl::Status fault = CheckTableFile(file, progress);
        if (absl::IsDataLoss(fault)) fault = CheckAnew(file, progress);
        if (absl::IsCancelled(fault)) return fault;
        goes =
            (fault.ok() ? file.fault.ok() && !holdings.Add(file) : absl::IsDataLoss(fault)) && goes;
      }
      MINER_RETURN_IF_ERROR(CheckNotStopped(progress));
      if (!goes) continue;
      MINER_RETURN_IF_ERROR(RemoveFile(file.path));
      pruned.Add(file.bytes);
    }
  }
  return pruned;
}

}  // namespace miner
