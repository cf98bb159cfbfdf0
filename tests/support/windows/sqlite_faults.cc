#include "tests/support/sqlite_faults.h"

#include <cerrno>

#include "platform/files/file_faults.h"
#include "platform/windows/win32.h"

namespace miner {
namespace {

bool FailsInWindows(FileCall call) {
  if (!IsFaulted(call, {})) return false;
  SetLastError(errno == ENOSPC ? ERROR_DISK_FULL : ERROR_IO_DEVICE);
  return true;
}

BOOL WINAPI FaultableRead(HANDLE file, void* bytes, DWORD size, DWORD* count, OVERLAPPED* place) {
  return !FailsInWindows(FileCall::kRead) && ReadFile(file, bytes, size, count, place);
}

BOOL WINAPI FaultableWrite(HANDLE file, const void* bytes, DWORD size, DWORD* count,
                           OVERLAPPED* place) {
  return !FailsInWindows(FileCall::kWrite) && WriteFile(file, bytes, size, count, place);
}

BOOL WINAPI FaultableSync(HANDLE file) {
  return !FailsInWindows(FileCall::kSync) && FlushFileBuffers(file);
}

}  // namespace

void InterceptSqlite() {
  InterceptSqliteCall("ReadFile", FaultableRead);
  InterceptSqliteCall("WriteFile", FaultableWrite);
  InterceptSqliteCall("FlushFileBuffers", FaultableSync);
}

}  // namespace miner
