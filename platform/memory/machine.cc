#include "platform/memory/machine.h"

#include "absl/strings/str_split.h"
#include "platform/files/paths.h"

namespace miner {

namespace fs = std::filesystem;

std::vector<fs::path> SplitPathList(const std::string& list) {
  const std::vector<std::string> names =
      absl::StrSplit(list, kPathListSeparator, absl::SkipEmpty());
  return {names.begin(), names.end()};
}

std::optional<std::uint64_t> FreeDiskBytes(const fs::path& folder) {
  for (fs::path existing = AbsolutePath(folder);; existing = existing.parent_path()) {
    if (const std::optional<std::uint64_t> bytes = AvailableBytesIn(existing)) return bytes;
    if (!existing.has_relative_path()) return std::nullopt;
  }
}

}  // namespace miner
