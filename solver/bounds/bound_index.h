// Finds the tables of a slice among all the files of bounds, without opening the others. The index
// is a few trees of falling size: each new file's entries are merged with the smallest of them.
//
// A file of bounds is first *loose*, in the folder of its rules. It is *filed*, one folder down,
// once the index has it. So a job need not list the many files to learn that none is new.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <vector>

#include "platform/threads/shared_mutex.h"
#include "solver/bounds/entry_tree.h"
#include "solver/work/progress.h"

namespace miner {

// Loose or filed, in order.
[[nodiscard]] std::vector<std::filesystem::path> FilesOfBounds(const std::filesystem::path& folder);

// Thread-safe. A tree that is damaged is reported, and the index made again from the files.
class BoundIndex {
 public:
  // Files whatever is loose. It then has what was in the folder at that moment.
  BoundIndex(std::filesystem::path folder, Rules rules, Progress& progress);

  // In order. Their files may be gone.
  [[nodiscard]] std::vector<BoundEntry> Find(const Slice& slice);
  [[nodiscard]] std::filesystem::path PathOf(BoundFileId file) const;

  // Files one that was just sealed, for other jobs to find. Gives the bytes that it adds to the
  // index. If that fails, the file stays loose.
  absl::StatusOr<std::uint64_t> Add(BoundFile& file);

  // From all the files, which leaves out what is gone.
  void Rebuild();

 private:
  using Trees = std::vector<std::unique_ptr<EntryTree>>;

  // The largest first.
  absl::StatusOr<Trees> OpenTrees() const;
  void TakeIn(const std::vector<std::filesystem::path>& files);
  absl::StatusOr<std::uint64_t> Enter(std::vector<BoundEntry> entries) const;
  absl::Status FileAway(const std::filesystem::path& file) const;
  void Repair(const absl::Status& fault);

  std::filesystem::path folder_;
  Rules rules_;
  Progress& progress_;
  mutable SharedMutex mutex_;
  Trees trees_;
  bool is_repaired_ = false;
  // What could not be filed, as in a folder that is read-only. The entries are in order.
  std::vector<BoundEntry> unfiled_entries_;
  std::map<BoundFileId, std::filesystem::path> unfiled_;
};

}  // namespace miner
