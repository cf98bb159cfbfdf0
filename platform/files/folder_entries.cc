#include "platform/files/folder_entries.h"

#include "platform/files/file.h"

namespace miner {

std::optional<FolderEntry> EntryOf(const std::filesystem::path& path) {
  std::error_code error;
  FolderEntry entry{path, std::filesystem::file_size(path, error), {}};
  if (!error) entry.modified = std::filesystem::last_write_time(path, error);
  return error ? std::nullopt : std::optional(std::move(entry));
}

std::vector<FolderEntry> FilesBelow(const std::filesystem::path& folder) {
  std::vector<FolderEntry> files;
  for (const auto& path : ListFolder(folder).value_or(std::vector<std::filesystem::path>())) {
    std::error_code ignored;
    if (std::optional<FolderEntry> entry = EntryOf(path)) {
      files.push_back(*std::move(entry));
    } else if (std::filesystem::is_directory(std::filesystem::symlink_status(path, ignored))) {
      for (FolderEntry& below : FilesBelow(path)) files.push_back(std::move(below));
    }
  }
  return files;
}

bool TouchFile(const std::filesystem::path& path) {
  std::error_code error;
  std::filesystem::last_write_time(path, std::filesystem::file_time_type::clock::now(), error);
  return !error || std::filesystem::exists(path, error);
}

}  // namespace miner
