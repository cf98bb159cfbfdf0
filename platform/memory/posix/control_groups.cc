#include "platform/memory/posix/control_groups.h"

#include <algorithm>
#include <fstream>
#include <limits>
#include <vector>

#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"

namespace miner {

namespace fs = std::filesystem;

namespace {

constexpr std::uint64_t kUnlimitedBytes = std::numeric_limits<std::uint64_t>::max();

bool NamesMemory(const std::string& list) {
  return absl::StrContains("," + list + ",", ",memory,");
}

// The lines of /proc/self/cgroup are "ID:CONTROLLERS:PATH"; version 2 names no controller.
std::optional<fs::path> OwnGroup(const fs::path& root, bool is_version_2) {
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const std::vector<std::string> parts = absl::StrSplit(line, absl::MaxSplits(':', 2));
    if (parts.size() == 3 && (is_version_2 ? parts[1].empty() : NamesMemory(parts[1])))
      return parts[2];
  }
  return std::nullopt;
}

fs::path UnescapedPath(const std::string& text) {
  std::string path;
  return absl::CUnescape(text, &path) ? path : text;
}

// The least number in a file of this name, from the mount's own folder down to the group's.
std::uint64_t LeastLimit(fs::path folder, const fs::path& group, const char* name) {
  std::uint64_t least = kUnlimitedBytes;
  for (const fs::path& step : "." / group) {
    if (step == "..") break;
    folder /= step;
    if (std::uint64_t limit = 0; std::ifstream(folder / name) >> limit)
      least = std::min(least, limit);
  }
  return least;
}

}  // namespace

// The lines of mountinfo are "ID PARENT DEVICE ROOT FOLDER ... - TYPE SOURCE OPTIONS". In a
// container ROOT is the container's own group, and those above it cannot be seen.
std::optional<std::uint64_t> ControlGroupMemoryBytes(const fs::path& root) {
  std::uint64_t least = kUnlimitedBytes;
  std::ifstream mounts(root / "proc/self/mountinfo");
  for (std::string line; std::getline(mounts, line);) {
    const std::vector<std::string> words = absl::StrSplit(line, ' ');
    if (words.size() < 10) continue;
    const std::string& type = words[words.size() - 3];
    const bool is_version_2 = type == "cgroup2";
    if (!is_version_2 && (type != "cgroup" || !NamesMemory(words.back()))) continue;
    const std::optional<fs::path> group = OwnGroup(root, is_version_2);
    if (!group) continue;
    least = std::min(least, LeastLimit(root / UnescapedPath(words[4]).relative_path(),
                                       group->lexically_relative(UnescapedPath(words[3])),
                                       is_version_2 ? "memory.max" : "memory.limit_in_bytes"));
  }
  return least == kUnlimitedBytes ? std::nullopt : std::optional(least);
}

}  // namespace miner
