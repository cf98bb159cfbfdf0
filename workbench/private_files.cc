#include "workbench/private_files.h"

#include "platform/sqlite/database_files.h"
#include "workbench/library/backups.h"

namespace miner {

std::vector<std::filesystem::path> PrivateFiles(const std::filesystem::path& data_dir) {
  std::vector<std::filesystem::path> files = LibraryBackups(data_dir).NewestFirst();
  for (const char* const name : {kLibraryFile, "corpus.sqlite", "runs.sqlite", "opinions.sqlite",
                                 "composing.sqlite", "verdicts.sqlite", "online.sqlite"}) {
    files.push_back(data_dir / name);
  }
  return files;
}

void ProtectPrivateFiles(const std::filesystem::path& data_dir) {
  for (const std::filesystem::path& file : PrivateFiles(data_dir)) KeepDatabasePrivate(file);
}

}  // namespace miner
