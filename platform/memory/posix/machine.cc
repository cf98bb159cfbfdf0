#include "platform/memory/machine.h"

#include <sys/resource.h>
#include <unistd.h>
#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

#include <algorithm>
#include <array>
#include <cstdlib>

#include "platform/memory/posix/control_groups.h"

namespace miner {

namespace fs = std::filesystem;

const char kPathListSeparator = ':';
const char* const kTemporaryFolderVariable = "TMPDIR";

std::string Environment(const char* name) {
  const char* const value = std::getenv(name);
  return value == nullptr ? "" : value;
}

std::string MachineName() {
  std::array<char, 256> name{};
  gethostname(name.data(), name.size() - 1);
  return name.data();
}

fs::path ThisProgram() {
  std::error_code ignored;
#ifdef __APPLE__
  std::array<char, 4096> path{};
  std::uint32_t size = path.size();
  _NSGetExecutablePath(path.data(), &size);
  return fs::canonical(path.data(), ignored);
#else
  return fs::read_symlink("/proc/self/exe", ignored);
#endif
}

std::uint64_t MachineMemoryBytes() {
  auto bytes = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGE_SIZE));
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    if (rlimit limit{}; getrlimit(resource, &limit) == 0)
      bytes = std::min<std::uint64_t>(bytes, limit.rlim_cur);
  }
  return std::min(bytes, ControlGroupMemoryBytes().value_or(bytes));
}

std::optional<fs::path> UserDataFolder() {
  if (fs::path xdg = Environment("XDG_DATA_HOME"); xdg.is_absolute()) return xdg;
  if (const fs::path home = Environment("HOME"); !home.empty()) return home / ".local/share";
  return std::nullopt;
}

}  // namespace miner
