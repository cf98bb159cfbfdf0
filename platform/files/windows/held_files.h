// A virus scanner, an indexer or a backup program holds each new file for a while, and Windows then
// refuses to rename, replace or remove it.
#pragma once

#include <algorithm>
#include <cerrno>

#include "platform/files/paths.h"
#include "platform/windows/win32.h"

namespace miner::native {

// Repeats the call while it fails with a sharing violation, or with an error that `is_held` takes
// for one. If it never succeeds, errno is set: to EBUSY if the file is still held.
template <typename Call, typename IsHeld>
bool OnceLetGo(Call call, IsHeld is_held) {
  constexpr DWORD kLongestPauseMs = 200;
  DWORD pause_ms = 1;
  for (DWORD waited_ms = 0; !call(); waited_ms += pause_ms) {
    const DWORD error = GetLastError();
    const int number = LastErrorNumber();
    const bool may_pass = number == EBUSY || is_held(error);
    if (!may_pass || std::chrono::milliseconds(waited_ms) >= kPatienceWithHeldFiles) {
      errno = may_pass ? EBUSY : number;
      return false;
    }
    pause_ms = std::min(2 * pause_ms, kLongestPauseMs);
    Sleep(pause_ms);
  }
  return true;
}

}  // namespace miner::native
