#include "platform/sqlite/database_files.h"

#include <array>

#include "platform/files/file.h"
#include "platform/files/output_path.h"
#include "platform/status.h"

namespace miner {
namespace {

// The last two are left only by a program that has put the database in WAL mode.
std::array<std::filesystem::path, 3> JournalsOf(const std::filesystem::path& path) {
  const std::string real = RealPath(path).string();
  return {real + "-journal", real + "-wal", real + "-shm"};
}

void KeepFilePrivate(const std::filesystem::path& path) {
  using std::filesystem::perms;
  constexpr perms kOthers = perms::group_all | perms::others_all;
  std::error_code ignored;
  const std::filesystem::file_status status = std::filesystem::status(path, ignored);
  if (std::filesystem::is_regular_file(status) && (status.permissions() & kOthers) != perms::none) {
    std::filesystem::permissions(path, status.permissions() & ~kOthers, ignored);
  }
}

}  // namespace

void KeepDatabasePrivate(const std::filesystem::path& path) {
  KeepFilePrivate(path);
  for (const std::filesystem::path& journal : JournalsOf(path)) KeepFilePrivate(journal);
}

absl::Status RemoveJournalOf(const std::filesystem::path& path) {
  for (const std::filesystem::path& journal : JournalsOf(path)) {
    std::error_code ignored;
    if (std::filesystem::exists(journal, ignored)) MINER_RETURN_IF_ERROR(RemoveFile(journal));
  }
  return absl::OkStatus();
}

}  // namespace miner
