#include "solver/bounds/bound_inventory.h"

#include <algorithm>
#include <set>

#include "platform/files/folder_entries.h"
#include "platform/status.h"
#include "solver/bounds/account.h"
#include "solver/bounds/bound_store.h"

namespace miner {
namespace {

// Those that hold the best table of some claim.
std::set<BoundFileId> UsefulFiles(const std::filesystem::path& data_dir, Rules rules) {
  Progress silence;
  BoundIndex(BoundsFolder(data_dir, rules), rules, silence).Rebuild();
  SharedTables tables(data_dir, 0);
  BoundStore store(tables, rules, silence);
  std::set<BoundFileId> useful;
  for (const KnownSlice* known : store.ReadAll()) {
    for (const Claim claim : std::span(kClaims).first(4)) {
      for (const Metric metric : {Metric::kResult, Metric::kDtz}) {
        const BoundTable* table = known->Table(claim, metric);
        if (table != nullptr && !known->IsStored(metric))
          useful.insert(IdOfBounds(table->file->path()));
      }
    }
  }
  return useful;
}

// Clears the index and the accounts of what they say of files that are gone.
void ForgetPrunedBounds(const std::filesystem::path& data_dir, Rules rules) {
  Progress silence;
  const std::filesystem::path folder = BoundsFolder(data_dir, rules);
  BoundIndex(folder, rules, silence).Rebuild();
  const auto is_there = [&](const std::string& file) {
    return EntryOf(data_dir / file).has_value();
  };
  for (const FolderEntry& file : FilesBelow(AccountsFolder(folder))) {
    if (file.path.extension() != kAccountExtension) continue;
    const std::optional<Account> account = ReadAccount(file.path);
    if (!account || account->files.empty() || !std::ranges::all_of(account->files, is_there))
      RemoveFile(file.path).IgnoreError();
  }
}

}  // namespace

absl::StatusOr<std::vector<StoredBounds>> ListBounds(const std::filesystem::path& data_dir,
                                                     const TableSelection& selection) {
  std::vector<StoredBounds> files;
  const Metric metric = selection.metric.value_or(Metric::kResult);
  for (const Rules rules : kAllRules) {
    if (rules != selection.rules.value_or(rules) || SpansPawnMoves(metric)) continue;
    for (const std::filesystem::path& path : FilesOfBounds(BoundsFolder(data_dir, rules))) {
      const auto file = BoundFile::Open(path, rules);
      if (absl::IsNotFound(file.status())) continue;
      const std::vector<Material> held = file.ok() ? (*file)->Materials() : std::vector<Material>();
      const auto is_selected = [&](const Material& material) {
        return selection.Includes({rules, material, metric});
      };
      if (!selection.materials.empty() && std::none_of(held.begin(), held.end(), is_selected))
        continue;
      std::error_code gone;
      const std::uint64_t bytes = std::filesystem::file_size(path, gone);
      if (!gone) files.push_back({path, rules, bytes, file.status()});
    }
  }
  return files;
}

absl::Status CheckBoundFile(const StoredBounds& stored, const Progress* progress) {
  MINER_ASSIGN_OR_RETURN(const auto file, BoundFile::Open(stored.path, stored.rules));
  for (const Material& material : file->Materials()) {
    MINER_ASSIGN_OR_RETURN(const std::vector<BoundTable> tables, file->TablesOf(material));
    const auto read = [&](std::size_t at, std::size_t block) {
      return file->Read(tables[at], {tables[at].slice(), tables[at].metric, block}).status();
    };
    MINER_RETURN_IF_ERROR(CheckEveryBlock(tables.size(), material, progress, read));
  }
  return absl::OkStatus();
}

absl::StatusOr<Pruned> PruneBounds(const std::filesystem::path& data_dir,
                                   const TableSelection& selection, Pruning pruning,
                                   Progress* progress) {
  Pruned pruned;
  for (const FolderEntry& file : FilesBelow(data_dir / "bounds")) {
    if (RemoveIfAbandoned(file.path)) pruned.Add(file.bytes);
  }
  MINER_ASSIGN_OR_RETURN(const std::vector<StoredBounds> files, ListBounds(data_dir, selection));
  std::vector<StoredBounds> sound;
  for (const StoredBounds& file : files) {
    const absl::Status fault =
        pruning == Pruning::kAll ? absl::OkStatus() : CheckBoundFile(file, progress);
    MINER_RETURN_IF_ERROR(CheckNotStopped(progress));
    if (pruning == Pruning::kAll || absl::IsDataLoss(fault)) {
      MINER_RETURN_IF_ERROR(RemoveFile(file.path));
      pruned.Add(file.bytes);
    } else if (fault.ok()) {
      sound.push_back(file);
    }
  }
  std::map<Rules, std::set<BoundFileId>> useful;
  for (const StoredBounds& file : sound) {
    if (!useful.contains(file.rules)) useful[file.rules] = UsefulFiles(data_dir, file.rules);
    if (useful[file.rules].contains(IdOfBounds(file.path))) continue;
    MINER_RETURN_IF_ERROR(RemoveFile(file.path));
    MINER_RETURN_IF_ERROR(RemoveFile(FiledPathOf(file.path)));
    pruned.Add(file.bytes);
  }
  for (const Rules rules : kAllRules) ForgetPrunedBounds(data_dir, rules);
  return pruned;
}

}  // namespace miner
