// A lease names the files of the store that one job is using, so that no process drops them to keep
// the store's limit. It is a draft that is never published, and so ends with a killed job too.
#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "absl/container/flat_hash_set.h"
#include "platform/files/draft.h"
#include "platform/files/folder_entries.h"
#include "platform/threads/shared_mutex.h"
#include "solver/store/store_limit.h"
#include "solver/work/progress.h"

namespace miner {

// A file takes whole blocks.
[[nodiscard]] constexpr std::uint64_t BytesOnDisk(std::uint64_t bytes) {
  constexpr std::uint64_t kDiskBlockBytes = 4096;
  return (bytes + kDiskBlockBytes - 1) / kDiskBlockBytes * kDiskBlockBytes;
}

// Thread-safe. It makes no file until it holds one, and none in a folder that is read-only.
class Lease {
 public:
  // For a job that drops nothing itself.
  explicit Lease(std::filesystem::path data_dir);
  // For one that keeps the store within `limit`, and tells `progress` when that has an effect.
  // `progress` must outlive the lease.
  Lease(std::filesystem::path data_dir, std::shared_ptr<StoreLimit> limit, Progress& progress);
  ~Lease();

  // For a part of the same job that releases its files at other times.
  [[nodiscard]] std::shared_ptr<Lease> Another() const;

  // Holds a droppable file, which then counts as used just now. False if it turns out to be gone.
  bool Use(const std::filesystem::path& file);
  // The same for any file that has grown, and may still be a draft.
  void Wrote(const std::filesystem::path& file, std::uint64_t bytes);

  // Between two questions that have nothing to do with each other. While a job only reads, it is
  // not worth the while.
  void ReleaseIfItWrote();

 private:
  struct Enforcement;

  void Release();
  // Says whether that is news.
  bool Hold(const std::filesystem::path& file);

  std::filesystem::path data_dir_;
  std::shared_ptr<Enforcement> enforcement_;
  std::atomic<bool> has_written_ = false;
  SharedMutex mutex_;
  absl::flat_hash_set<std::filesystem::path::string_type> held_;
  std::optional<Draft> list_;
  std::uint64_t list_bytes_ = 0;
};

// What the leases of all processes hold at one moment. Those of killed jobs are removed.
class LeasedFiles {
 public:
  explicit LeasedFiles(const std::filesystem::path& data_dir);

  [[nodiscard]] bool Includes(const FolderEntry& file) const;

 private:
  absl::flat_hash_set<std::string> names_;
  bool is_incomplete_ = false;  // Where locks are mandatory, another job's list cannot be read.
};

void RemoveAbandonedLeases(const std::filesystem::path& data_dir);

}  // namespace miner
