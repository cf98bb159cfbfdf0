#include "platform/processes/sockets.h"

#include "platform/windows/win32.h"

// After windows.h, which win32.h includes with the right options.
#include <winsock2.h>

namespace miner {

void KeepPortToItself(std::intptr_t socket) {
  const BOOL yes = TRUE;
  setsockopt(static_cast<SOCKET>(socket), SOL_SOCKET, SO_EXCLUSIVEADDRUSE,
             reinterpret_cast<const char*>(&yes), sizeof yes);
}

}  // namespace miner
