#include "solver/bounds/bound_index.h"

#include <algorithm>
#include <mutex>

#include "absl/strings/str_cat.h"
#include "platform/files/paths.h"
#include "platform/status.h"
#include "solver/store/store.h"

namespace miner {
namespace {

constexpr std::string_view kTreeExtension = ".index";
// A tree is merged with the smaller ones unless it has more than so many times their entries.
constexpr std::uint64_t kRatioOfTrees = 3;
// With more than this, they are merged even if another job seems to be doing so.
constexpr std::size_t kMostTrees = 32;
constexpr std::size_t kEntriesAtOnce = 100'000;
constexpr int kMostListings = 20;

// Clears away what killed jobs have left, too.
std::vector<std::filesystem::path> FilesEndingIn(std::string_view extension,
                                                 const std::filesystem::path& folder) {
  auto paths = ListFolder(folder).value_or(std::vector<std::filesystem::path>());
  std::erase_if(paths, [extension](const std::filesystem::path& path) {
    return RemoveIfAbandoned(path) || path.extension() != extension;
  });
  return paths;
}

bool IsThere(const std::filesystem::path& path) {
  std::error_code unknown;
  return std::filesystem::exists(path, unknown) || unknown;
}

}  // namespace

std::vector<std::filesystem::path> FilesOfBounds(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> files;
  for (const std::filesystem::path& place : {folder, folder / kFiledFolder}) {
    for (auto& path : ListFolder(place).value_or(std::vector<std::filesystem::path>())) {
      if (path.extension() == kBoundsExtension) files.push_back(std::move(path));
    }
  }
  return files;
}

BoundIndex::BoundIndex(std::filesystem::path folder, Rules rules, Progress& progress)
    : folder_(std::move(folder)), rules_(rules), progress_(progress) {
  const std::vector<std::filesystem::path> loose = FilesEndingIn(kBoundsExtension, folder_);
  absl::StatusOr<Trees> trees = OpenTrees();
  // An index that has been removed is made again.
  const bool is_missing = trees.ok() && trees->empty();
  if (is_missing || (trees.ok() && !loose.empty())) {
    TakeIn(is_missing ? FilesOfBounds(folder_) : loose);
    trees = OpenTrees();
  }
  if (trees.ok()) {
    trees_ = *std::move(trees);
  } else {
    Repair(trees.status());
  }
}

absl::StatusOr<BoundIndex::Trees> BoundIndex::OpenTrees() const {
  Trees trees;
  // One that is gone has been merged into another, which the listing may lack.
  bool is_whole = false;
  for (int listings = 0; !is_whole && listings < kMostListings; ++listings) {
    trees.clear();
    is_whole = true;
    for (const std::filesystem::path& path : FilesEndingIn(kTreeExtension, folder_ / "index")) {
      absl::StatusOr<std::unique_ptr<EntryTree>> tree = EntryTree::Open(path);
      if (absl::IsDataLoss(tree.status())) return tree.status();
      if (absl::IsNotFound(tree.status())) is_whole = false;
      if (tree.ok()) trees.push_back(*std::move(tree));
    }
  }
  std::ranges::sort(trees, std::greater(), &EntryTree::size);
  return trees;
}

void BoundIndex::TakeIn(const std::vector<std::filesystem::path>& files) {
  std::vector<BoundEntry> entries;
  std::vector<std::filesystem::path> read;
  const auto enter = [&] {
    const bool is_entered = Enter(entries).ok();
    if (!is_entered)
      unfiled_entries_.insert(unfiled_entries_.end(), entries.begin(), entries.end());
    for (const std::filesystem::path& path : std::exchange(read, {})) {
      if (!is_entered || !FileAway(path).ok()) unfiled_[IdOfBounds(path)] = path;
    }
    entries.clear();
  };
  for (const std::filesystem::path& path : files) {
    if (progress_.IsStopped()) break;
    const auto file = BoundFile::Open(path, rules_);
    const auto own = file.ok() ? (*file)->Entries() : file.status();
    if (!own.ok()) {
      ReportUnusable(path, own.status(), progress_);
      continue;
    }
    entries.insert(entries.end(), own->begin(), own->end());
    read.push_back(path);
    if (entries.size() >= kEntriesAtOnce) enter();
  }
  if (!read.empty()) enter();
  std::sort(unfiled_entries_.begin(), unfiled_entries_.end());
}

absl::StatusOr<std::uint64_t> BoundIndex::Enter(std::vector<BoundEntry> entries) const {
  if (entries.empty()) return 0;
  std::sort(entries.begin(), entries.end());
  const std::filesystem::path folder = folder_ / "index";
  MINER_RETURN_IF_ERROR(MakeFolder(folder));
  const std::optional<File> turn = File::TryLock(folder / "merging");
  MINER_ASSIGN_OR_RETURN(const Trees trees, OpenTrees());

  std::vector<const EntryTree*> merged;
  std::uint64_t size = entries.size();
  const bool may_merge = turn || trees.size() > kMostTrees;
  for (auto tree = trees.rbegin(); may_merge && tree != trees.rend(); ++tree) {
    if ((*tree)->size() > kRatioOfTrees * size) break;
    size += (*tree)->size();
    merged.push_back(tree->get());
  }
  absl::flat_hash_map<BoundFileId, bool> is_there;
  for (const BoundEntry& entry : entries) is_there[entry.file] = true;
  const auto has_file = [&](const BoundEntry& entry) {
    const auto [known, is_new] = is_there.try_emplace(entry.file);
    // In this order, since it may be on its way.
    const std::filesystem::path loose = is_new ? folder_ / NameOfBounds(entry.file) : "";
    if (is_new) known->second = IsThere(loose) || IsThere(FiledPathOf(loose));
    return known->second;
  };
  const std::uint64_t added = std::span(entries).size_bytes();
  MINER_RETURN_IF_ERROR(WriteEntryTree(folder / (UniqueName() + std::string(kTreeExtension)),
                                       std::move(entries), merged, has_file)
                            .status());
  for (const EntryTree* tree : merged) RemoveFile(tree->path()).IgnoreError();
  return added;
}

absl::Status BoundIndex::FileAway(const std::filesystem::path& file) const {
  const std::filesystem::path filed = folder_ / kFiledFolder / NameOfBounds(IdOfBounds(file));
  if (file == filed) return absl::OkStatus();
  MINER_RETURN_IF_ERROR(MakeFolder(filed.parent_path()));
  const absl::Status moved = RenameFile(file, filed);
  // Another job may have been quicker.
  return absl::IsNotFound(moved) ? absl::OkStatus() : moved;
}

absl::StatusOr<std::uint64_t> BoundIndex::Add(BoundFile& file) {
  MINER_ASSIGN_OR_RETURN(std::vector<BoundEntry> entries, file.Entries());
  const absl::StatusOr<std::uint64_t> added = Enter(std::move(entries));
  if (absl::IsDataLoss(added.status())) Repair(added.status());
  MINER_RETURN_IF_ERROR(added.status());
  MINER_RETURN_IF_ERROR(FileAway(file.path()));
  return *added;
}

void BoundIndex::Rebuild() {
  const std::lock_guard lock(mutex_);
  for (const std::filesystem::path& path : FilesEndingIn(kTreeExtension, folder_ / "index"))
    RemoveFile(path).IgnoreError();
  unfiled_entries_.clear();
  unfiled_.clear();
  TakeIn(FilesOfBounds(folder_));
  trees_ = OpenTrees().value_or(Trees());
}

void BoundIndex::Repair(const absl::Status& fault) {
  if (const std::lock_guard lock(mutex_); std::exchange(is_repaired_, true)) return;
  progress_.Warn(absl::StrCat("the index of the bounds in ", folder_.string(), " cannot be read (",
                              fault.message(), "); it is made again"));
  Rebuild();
}

std::vector<BoundEntry> BoundIndex::Find(const Slice& slice) {
  const BoundEntry::Key key = BoundEntry::KeyOf(slice);
  for (bool is_last = false;; is_last = true) {
    std::shared_lock lock(mutex_);
    std::vector<BoundEntry> found(
        std::ranges::lower_bound(unfiled_entries_, key, {}, &BoundEntry::key),
        std::ranges::upper_bound(unfiled_entries_, key, {}, &BoundEntry::key));
    absl::Status fault;
    for (const std::unique_ptr<EntryTree>& tree : trees_) fault.Update(tree->Find(key, found));
    lock.unlock();
    std::sort(found.begin(), found.end());
    if (fault.ok() || is_last) return found;
    Repair(fault);
  }
}

std::filesystem::path BoundIndex::PathOf(BoundFileId file) const {
  const std::shared_lock lock(mutex_);
  if (const auto unfiled = unfiled_.find(file); unfiled != unfiled_.end()) return unfiled->second;
  const std::filesystem::path loose = folder_ / NameOfBounds(file);
  return IsThere(loose) ? loose : FiledPathOf(loose);
}

}  // namespace miner
