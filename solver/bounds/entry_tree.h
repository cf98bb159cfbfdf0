// A file of entries in the order of their slices, as a B-tree that is written once. Finding a
// slice's entries reads a few of its nodes, however many it has.
#pragma once

#include <atomic>
#include <filesystem>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "solver/bounds/bound_file.h"
#include "solver/tiles/kept_memory.h"

namespace miner {

// Thread-safe. It stays readable if its file is removed. Damage gives kDataLoss, and a later format
// kUnimplemented.
class EntryTree {
 public:
  using Node = std::vector<BoundEntry>;

  static absl::StatusOr<std::unique_ptr<EntryTree>> Open(const std::filesystem::path& path);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] std::uint64_t size() const { return size_; }  // In entries.

  // Appends to `found`.
  absl::Status Find(const BoundEntry::Key& key, std::vector<BoundEntry>& found);

  // To read it all, in order.
  absl::StatusOr<std::vector<Frame>> Leaves() const;
  absl::StatusOr<Node> Read(const Frame& frame) const;

 private:
  EntryTree(std::filesystem::path path, File file)
      : path_(std::move(path)), file_(std::move(file)) {}

  absl::Status ReadSummit();
  absl::StatusOr<std::shared_ptr<const Node>> Recall(const Frame& frame);
  absl::Status Descend(const Frame& frame, std::uint64_t height, const BoundEntry::Key& key,
                       std::vector<BoundEntry>& found);

  std::filesystem::path path_;
  File file_;
  Frame root_ = {};
  std::uint64_t height_ = 0;  // Of the root; a leaf's is 0.
  std::uint64_t size_ = 0;
  KeptMemory memory_;
  std::mutex mutex_;
  absl::flat_hash_map<std::uint64_t, std::shared_ptr<const Node>> recent_;  // By offset.
};

// Writes the entries of `sorted` and of the trees that `is_wanted`, each once. If there are none it
// makes no file. Gives the bytes written.
absl::StatusOr<std::uint64_t> WriteEntryTree(const std::filesystem::path& path,
                                             std::vector<BoundEntry> sorted,
                                             std::span<const EntryTree* const> trees,
                                             absl::FunctionRef<bool(const BoundEntry&)> is_wanted);

}  // namespace miner
