// A lock for many readers or one writer.
#pragma once

#include <shared_mutex>

namespace miner {

class SharedMutex : public std::shared_mutex {
 public:
  // mingw-w64 sets one up at its first use. Of two threads that race to it, one gets no lock.
  SharedMutex() {
    lock();
    unlock();
  }
};

}  // namespace miner
