// Puts SQLite's calls of the system under platform/files/file_faults.h.
#pragma once

#include <sqlite3.h>

namespace miner {

void InterceptSqlite();

template <typename Function>
void InterceptSqliteCall(const char* name, Function* function) {
  sqlite3_vfs* const files = sqlite3_vfs_find(nullptr);
  files->xSetSystemCall(files, name, reinterpret_cast<sqlite3_syscall_ptr>(function));
}

}  // namespace miner
