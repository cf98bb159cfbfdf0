#include "platform/files/file_faults.h"

#include <atomic>
#include <cerrno>

namespace miner {
namespace {

std::atomic<FileFaults*> injected_faults = nullptr;

}  // namespace

void InjectFileFaults(FileFaults* faults) { injected_faults = faults; }

bool IsFaulted(FileCall call, const std::filesystem::path& path) {
  FileFaults* const faults = injected_faults;
  const int error = faults == nullptr ? 0 : faults->ErrorFor(call, path);
  if (error != 0) errno = error;
  return error != 0;
}

}  // namespace miner
