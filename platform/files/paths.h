// To be used in place of their namesakes in std::filesystem, which fail on Windows: mingw-w64 takes
// the network path \\nas\share\x for C:\nas\share\x, and does not wait for a virus scanner.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>

#include "absl/status/status.h"

namespace miner {

// How long a call waits on Windows for another program to let go of a file.
inline constexpr std::chrono::seconds kPatienceWithHeldFiles{15};

// The path as it is, if the current folder is not known.
[[nodiscard]] std::filesystem::path AbsolutePath(const std::filesystem::path& path);
// Absolute, and without dots or, on POSIX, symbolic links. Nothing if there is no such file.
[[nodiscard]] std::optional<std::filesystem::path> CanonicalPath(const std::filesystem::path& path);
// On the disk of a folder that exists.
[[nodiscard]] std::optional<std::uint64_t> AvailableBytesIn(const std::filesystem::path& folder);

// In one step, over any file that is there. For removing one file, file.h has RemoveFile.
absl::Status RenameFile(const std::filesystem::path& from, const std::filesystem::path& to);
// A file, or a folder with all below it, as far as they can be removed.
void RemoveTree(const std::filesystem::path& path);

}  // namespace miner
