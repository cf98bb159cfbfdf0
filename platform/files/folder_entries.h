// What a folder says of its files: their names, sizes and times.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

namespace miner {

struct FolderEntry {
  std::filesystem::path path;
  std::uint64_t bytes = 0;
  std::filesystem::file_time_type modified;
};

// Nothing if it is no plain file.
[[nodiscard]] std::optional<FolderEntry> EntryOf(const std::filesystem::path& path);

// The plain files at any depth. What cannot be read is passed over.
[[nodiscard]] std::vector<FolderEntry> FilesBelow(const std::filesystem::path& folder);

// Makes it seem modified now, if that is allowed. Says whether the file exists.
bool TouchFile(const std::filesystem::path& path);

}  // namespace miner
