#include "workbench/library/backups.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "platform/files/file.h"
#include "platform/sqlite/database_files.h"
#include "platform/status.h"

namespace miner {
namespace {

constexpr std::size_t kBackupDigits = 6;
constexpr std::size_t kDateLength = 10;

// Of a name such as 000012-2026-03-01.sqlite, and otherwise 0. A clock may be set back, so the
// number gives the order.
int BackupNumber(const std::filesystem::path& path) {
  const std::string stem = path.stem().string();
  int number = 0;
  const bool fits = path.extension() == ".sqlite" &&
                    stem.size() == kBackupDigits + 1 + kDateLength &&
                    absl::SimpleAtoi(stem.substr(0, kBackupDigits), &number);
  return fits ? number : 0;
}

std::vector<std::filesystem::path> FilesOrNone(const std::filesystem::path& folder) {
  return ListFolder(folder).value_or(std::vector<std::filesystem::path>());
}

}  // namespace

std::vector<std::filesystem::path> LibraryBackups::NewestFirst() const {
  std::vector<std::filesystem::path> files = FilesOrNone(folder_);
  std::erase_if(files, [](const std::filesystem::path& file) { return BackupNumber(file) <= 0; });
  std::reverse(files.begin(), files.end());
  return files;
}

absl::StatusOr<LibraryFile> LibraryBackups::Matching(LibraryFile& library, Age age,
                                                     const Patience& patience) const {
  MINER_ASSIGN_OR_RETURN(const std::int64_t sum, library.Sum());
  MINER_ASSIGN_OR_RETURN(const std::string now, library.Now());
  const std::string ending = absl::StrCat("-", now.substr(0, kDateLength), ".sqlite");
  const std::vector<std::filesystem::path> files = NewestFirst();
  if (!files.empty() && (age == Age::kAny || files.front().string().ends_with(ending))) {
    absl::StatusOr<LibraryFile> newest = LibraryFile::Open(files.front(), patience);
    if (newest.ok() && newest->Sum() == absl::StatusOr<std::int64_t>(sum)) return newest;
  }
  // The library's lock keeps other processes out of the folder.
  absl::StatusOr<LibraryFile> begun;
  MINER_RETURN_IF_ERROR(library.database().Transact(
      [&] { return (begun = Begin(library, ending, patience)).status(); }));
  return begun;
}

absl::StatusOr<LibraryFile> LibraryBackups::Begin(LibraryFile& library, const std::string& ending,
                                                  const Patience& patience) const {
  // A process that was killed may have left its draft.
  for (const std::filesystem::path& file : FilesOrNone(folder_)) {
    if (absl::StrContains(file.filename().string(), ".draft")) RemoveFile(file).IgnoreError();
  }
  const std::vector<std::filesystem::path> older = NewestFirst();
  const int number = older.empty() ? 1 : BackupNumber(older.front()) + 1;
  const std::filesystem::path path =
      folder_ / absl::StrCat(absl::Dec(number, absl::kZeroPad6), ending);
  MINER_RETURN_IF_ERROR(
      LibraryFile::Make(path, patience, [&](LibraryFile& copy) { return copy.CopyFrom(library); }));
  for (std::size_t i = kKept - 1; i < older.size(); ++i) {
    if (RemoveFile(older[i]).ok()) RemoveJournalOf(older[i]).IgnoreError();
  }
  return LibraryFile::Open(path, patience);
}

}  // namespace miner
