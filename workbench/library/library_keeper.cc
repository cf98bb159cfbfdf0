#include "workbench/library/library_keeper.h"

#include <mutex>

#include "absl/strings/str_cat.h"
#include "platform/files/file.h"
#include "platform/files/output_path.h"
#include "platform/sqlite/schema.h"
#include "platform/status.h"
#include "workbench/resources.h"

namespace miner {
namespace {

// No thread may have the file open while another replaces it. SQLite itself stops another process
// from writing to a file that has been replaced.
std::mutex& LibraryMutex() {
  static std::mutex mutex;
  return mutex;
}

absl::Status VerifyLibraryAt(const std::filesystem::path& path, const Patience& patience) {
  MINER_ASSIGN_OR_RETURN(LibraryFile file, LibraryFile::Open(path, patience));
  return file.Verify();
}

}  // namespace

LibraryKeeper::LibraryKeeper(const std::filesystem::path& data_dir, Job& job)
    : path_(data_dir / kLibraryFile), backups_(data_dir), job_(job), patience_(PatienceOf(job)) {}

absl::Status LibraryKeeper::ReadOrSalvage(absl::FunctionRef<absl::Status(LibraryFile&)> read) {
  const std::scoped_lock lock(LibraryMutex());
  absl::Status status = ReadOnce(read);
  if (absl::IsDataLoss(status)) {
    status = Repair();
    if (status.ok()) return ReadOnce(read);
    job_.Warn(std::string(status.message()));
  } else if (!absl::IsPermissionDenied(status)) {
    return status;
  }
  // A file that cannot be mended or migrated, as on a full or read-only disk, can still be read.
  MINER_ASSIGN_OR_RETURN(LibraryFile in_memory, LibraryFile::Open({}, patience_));
  MINER_RETURN_IF_ERROR(SalvageInto(in_memory).status());
  return read(in_memory);
}

absl::Status LibraryKeeper::ReadOnce(absl::FunctionRef<absl::Status(LibraryFile&)> read) {
  MINER_ASSIGN_OR_RETURN(const bool exists, DatabaseExists(path_));
  MINER_ASSIGN_OR_RETURN(LibraryFile library, LibraryFile::Open(exists ? path_ : "", patience_));
  MINER_RETURN_IF_ERROR(library.database().ReadAtOnce([&] { return read(library); }));
  if (!exists || !library.database().CheckWritable().ok()) return absl::OkStatus();
  absl::Status backup = backups_.Matching(library, LibraryBackups::Age::kAny, patience_).status();
  if (absl::IsDataLoss(backup)) return backup;
  WarnOfBackup(backup);
  return absl::OkStatus();
}

absl::Status LibraryKeeper::Read(absl::FunctionRef<absl::Status(LibraryFile&)> read) {
  const std::vector<std::filesystem::path> backups = backups_.NewestFirst();
  if (!backups.empty() && !DatabaseExists(path_).value_or(true)) {
    job_.Warn(absl::StrCat(path_.string(), " is gone. To have your studies back, copy ",
                           backups.front().string(), " to that name."));
  }
  return ReadOrSalvage([&](LibraryFile& library) -> absl::Status {
    MINER_RETURN_IF_ERROR(library.Verify());
    MINER_RETURN_IF_ERROR(library.database().ForEachRow(
        "SELECT words FROM repairs WHERE made > date('now', '-7 days')", {},
        [&](const SqlRow& row) {
          job_.Warn(row.Bytes(0));
          return absl::OkStatus();
        }));
    return read(library);
  });
}

absl::Status LibraryKeeper::Change(
    absl::FunctionRef<absl::Status(LibraryFile&, LibraryChange&)> plan) {
  const std::scoped_lock lock(LibraryMutex());
  if (absl::Status status = ChangeOnce(plan); !absl::IsDataLoss(status)) return status;
  MINER_RETURN_IF_ERROR(Repair());
  return ChangeOnce(plan);
}

absl::Status LibraryKeeper::ChangeOnce(
    absl::FunctionRef<absl::Status(LibraryFile&, LibraryChange&)> plan) {
  MINER_ASSIGN_OR_RETURN(LibraryFile library, LibraryFile::Open(path_, patience_));
  return library.database().Transact([&]() -> absl::Status {
    LibraryChange change;
    MINER_RETURN_IF_ERROR(plan(library, change));
    if (change.added.empty() && change.removed.empty()) return absl::OkStatus();
    absl::StatusOr<LibraryFile> backup =
        backups_.Matching(library, LibraryBackups::Age::kOfToday, patience_);
    if (absl::IsDataLoss(backup.status())) return backup.status();
    MINER_RETURN_IF_ERROR(library.Apply(change));
    // If either of the two fails now, their sums differ, and the next request begins a new backup.
    WarnOfBackup(backup.ok() ? backup->Apply(change) : backup.status());
    return absl::OkStatus();
  });
}

void LibraryKeeper::WarnOfBackup(const absl::Status& failure) {
  if (failure.ok()) return;
  job_.Warn(absl::StrCat("The library's backup is not up to date: ", failure.message()));
}

absl::StatusOr<bool> LibraryKeeper::SalvageInto(LibraryFile& fresh) {
  MINER_ASSIGN_OR_RETURN(std::optional<std::int64_t> wanted, fresh.SalvageFrom(path_, patience_));
  const auto is_whole = [&] { return wanted && fresh.Sum().value_or(~*wanted) == *wanted; };
  for (const std::filesystem::path& backup : backups_.NewestFirst()) {
    if (is_whole()) break;
    const auto claimed = fresh.SalvageFrom(backup, patience_);
    if (!wanted && claimed.ok()) wanted = *claimed;
    // An older one would add only what has been removed since.
    if (VerifyLibraryAt(backup, patience_).ok()) break;
  }
  MINER_RETURN_IF_ERROR(CheckNotStopped(&job_));
  return is_whole();
}

absl::Status LibraryKeeper::Repair() {
  const std::optional<File> lock = MakeFolder(backups_.folder()).ok()
                                       ? File::TryLock(backups_.folder() / "repair.lock")
                                       : std::nullopt;
  if (!lock) {
    return absl::UnavailableError(
        absl::StrCat(path_.string(),
                     " is damaged, and cannot be mended now: its folder cannot be written, or "
                     "another miner is mending it"));
  }
  // Another process may have done it.
  if (absl::Status state = VerifyLibraryAt(path_, patience_); !absl::IsDataLoss(state))
    return state;
  const std::filesystem::path damaged = backups_.folder() / ("damaged-" + UniqueName() + ".sqlite");
  std::string words;
  const auto fill = [&](LibraryFile& fresh) -> absl::Status {
    MINER_ASSIGN_OR_RETURN(const bool is_whole, SalvageInto(fresh));
    std::error_code error;
    std::filesystem::copy_file(path_, damaged, error);
    if (error) return FileError("write to", damaged, error.default_error_condition().value());
    MINER_ASSIGN_OR_RETURN(const std::string now, fresh.Now());
    words = absl::StrCat("The library was found damaged on ", now.substr(0, now.find('T')),
                         is_whole ? ". It is mended, and nothing was lost."
                                  : ". All that could be read is kept, but some studies, versions "
                                    "or tourneys may be missing.",
                         " The damaged file is now ", damaged.string());
    return fresh.database().Run("INSERT INTO repairs VALUES (?, ?)", {now, words});
  };
  if (const absl::Status made = LibraryFile::Make(RealPath(path_), patience_, fill); !made.ok()) {
    RemoveFile(damaged).IgnoreError();
    return Reworded(made, absl::StrCat(path_.string(),
                                       " is damaged, and cannot be mended now: ", made.message()));
  }
  job_.Warn(words);
  return absl::OkStatus();
}

}  // namespace miner
