// What differs between systems in a listening socket.
#pragma once

#include <cstdint>

namespace miner {

// Before it is bound: no other socket may share its port, but one may take it as soon as it closes.
void KeepPortToItself(std::intptr_t socket);

}  // namespace miner
