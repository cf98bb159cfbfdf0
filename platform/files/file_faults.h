// Lets a test make any of this folder's file calls fail, as a disk or a network share might.
#pragma once

#include <cstdint>
#include <filesystem>

namespace miner {

enum class FileCall : std::uint8_t {
  kOpen,
  kCreate,
  kLock,
  kSize,
  kRead,
  kWrite,
  kSync,
  kRename,
  kRemove,
  kMakeFolder,
  kListFolder,
};

class FileFaults {
 public:
  virtual ~FileFaults() = default;

  // The errno with which the call is to fail, or 0 to let it be made. Called from any thread.
  virtual int ErrorFor(FileCall call, const std::filesystem::path& path) = 0;
};

// Null ends the faults. No file call may be under way.
void InjectFileFaults(FileFaults* faults);

// Whether a fault takes the place of this call; if so, errno is set.
[[nodiscard]] bool IsFaulted(FileCall call, const std::filesystem::path& path);

}  // namespace miner
