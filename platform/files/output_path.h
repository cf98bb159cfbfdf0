// A path that a user names for output. It may be a file, a link, a pipe, a device, or one of the
// process's own open streams, such as /dev/stdout.
#pragma once

#include <filesystem>
#include <iosfwd>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"

namespace miner {

// Whether writing adds to it, rather than replaces it: a pipe, a device or an open stream.
[[nodiscard]] bool IsStream(const std::filesystem::path& path);

// The file behind any symbolic link, whether it exists or not.
[[nodiscard]] std::filesystem::path RealPath(const std::filesystem::path& path);

// kInvalidArgument for a folder, or a file that may not be made or changed. Changes nothing.
absl::Status CheckWritable(const std::filesystem::path& path);

// A file is replaced only once all is written and synced, and a link to it survives. A stream is
// written where it stands; flush std::cout first.
absl::Status WriteToPath(const std::filesystem::path& path,
                         absl::FunctionRef<absl::Status(std::ostream&)> write);

}  // namespace miner
