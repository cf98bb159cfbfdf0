// What the machine and the user's environment offer this process.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace miner {

// Empty if it is not set.
[[nodiscard]] std::string Environment(const char* name);

// Between the folders of a list such as $PATH: a colon, or on Windows a semicolon.
extern const char kPathListSeparator;
[[nodiscard]] std::vector<std::filesystem::path> SplitPathList(const std::string& list);

// The variable that names the folder for temporary files.
extern const char* const kTemporaryFolderVariable;

[[nodiscard]] std::string MachineName();
// The file of the running program.
[[nodiscard]] std::filesystem::path ThisProgram();

// The physical memory, or the least limit on the process if that is less: that of any control group
// that it lies in, or of its address space.
[[nodiscard]] std::uint64_t MachineMemoryBytes();

// On the disk that holds the folder, or would hold it.
[[nodiscard]] std::optional<std::uint64_t> FreeDiskBytes(const std::filesystem::path& folder);

// Where programs keep a user's data: $XDG_DATA_HOME, else ~/.local/share; on Windows
// %LOCALAPPDATA%. Nothing without a home.
[[nodiscard]] std::optional<std::filesystem::path> UserDataFolder();

}  // namespace miner
