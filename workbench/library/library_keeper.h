// The way to the library: it backs up each change, and mends a damaged file from what still reads
// in it and in the backups. The job is warned of a repair, and of a backup that fails.
#pragma once

#include <filesystem>

#include "platform/status.h"
#include "workbench/job.h"
#include "workbench/library/backups.h"

namespace miner {

class LibraryKeeper {
 public:
  LibraryKeeper(const std::filesystem::path& data_dir, Job& job);

  // Each runs its function again after a repair.

  // Verifies the whole file first, and tells of the last week's repairs. Makes no library.
  absl::Status Read(absl::FunctionRef<absl::Status(LibraryFile&)> read);
  // Nobody else changes the library between the plan and its change.
  absl::Status Change(absl::FunctionRef<absl::Status(LibraryFile&, LibraryChange&)> plan);

 private:
  absl::Status ReadOrSalvage(absl::FunctionRef<absl::Status(LibraryFile&)> read);
  absl::Status ReadOnce(absl::FunctionRef<absl::Status(LibraryFile&)> read);
  absl::Status ChangeOnce(absl::FunctionRef<absl::Status(LibraryFile&, LibraryChange&)> plan);
  void WarnOfBackup(const absl::Status& failure);
  absl::Status Repair();
  // Gives whether all is known to be recovered.
  absl::StatusOr<bool> SalvageInto(LibraryFile& fresh);

  std::filesystem::path path_;
  LibraryBackups backups_;
  Job& job_;
  Patience patience_;
};

// What `work` gives, when it is run by one of the keeper's functions.
template <typename T, typename Way, typename Work>
absl::StatusOr<T> FromLibrary(const std::filesystem::path& data_dir, Job& job, Way way, Work work) {
  absl::StatusOr<T> result;
  LibraryKeeper keeper(data_dir, job);
  MINER_RETURN_IF_ERROR(
      (keeper.*way)([&](auto&... given) { return (result = work(given...)).status(); }));
  return result;
}

}  // namespace miner
