// Second names for files, by which Fathom opens them. On Windows, where few users may make a
// symbolic link, they exist only in this process and only for Fathom.
#pragma once

#include <filesystem>

namespace miner {

// Both throw std::filesystem::filesystem_error.
void MakeLink(const std::filesystem::path& file, const std::filesystem::path& link);
void RemoveLink(const std::filesystem::path& link);

}  // namespace miner
