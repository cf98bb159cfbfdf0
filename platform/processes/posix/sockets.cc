#include "platform/processes/sockets.h"

#include <sys/socket.h>

namespace miner {

void KeepPortToItself(std::intptr_t socket) {
  const int yes = 1;
  setsockopt(static_cast<int>(socket), SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
}

}  // namespace miner
