// The files of a data folder that may hold unpublished work: the databases, and the library's
// backups.
#pragma once

#include <filesystem>
#include <vector>

namespace miner {

// The databases are listed whether they exist or not.
[[nodiscard]] std::vector<std::filesystem::path> PrivateFiles(
    const std::filesystem::path& data_dir);

// Opening one shuts other users out of it. This does so for all, whichever a command will open.
void ProtectPrivateFiles(const std::filesystem::path& data_dir);

}  // namespace miner
