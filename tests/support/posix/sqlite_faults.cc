#include "tests/support/sqlite_faults.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "platform/files/file_faults.h"

namespace miner {
namespace {

template <FileCall kCall, auto kReal, typename Result, typename... Arguments>
Result Faultable(Arguments... arguments) {
  return IsFaulted(kCall, {}) ? -1 : kReal(arguments...);
}

int FaultableOpen(const char* path, int flags, int mode) {
  const bool creates = (flags & O_CREAT) != 0 && access(path, F_OK) != 0;
  return IsFaulted(creates ? FileCall::kCreate : FileCall::kOpen, path) ? -1
                                                                        : open(path, flags, mode);
}

}  // namespace

// A build of SQLite uses one name of each pair. Its syncs cannot be replaced.
void InterceptSqlite() {
  InterceptSqliteCall("open", FaultableOpen);
  InterceptSqliteCall("fstat", Faultable<FileCall::kSize, fstat, int, int, struct stat*>);
  InterceptSqliteCall("ftruncate", Faultable<FileCall::kSync, ftruncate, int, int, off_t>);
  InterceptSqliteCall("unlink", Faultable<FileCall::kRemove, unlink, int, const char*>);
  InterceptSqliteCall("read", Faultable<FileCall::kRead, read, ssize_t, int, void*, size_t>);
  InterceptSqliteCall("write",
                      Faultable<FileCall::kWrite, write, ssize_t, int, const void*, size_t>);
  for (const char* name : {"pread", "pread64"})
    InterceptSqliteCall(name,
                        Faultable<FileCall::kRead, pread, ssize_t, int, void*, size_t, off_t>);
  for (const char* name : {"pwrite", "pwrite64"})
    InterceptSqliteCall(
        name, Faultable<FileCall::kWrite, pwrite, ssize_t, int, const void*, size_t, off_t>);
}

}  // namespace miner
