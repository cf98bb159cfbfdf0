// How a caller hears that it is kept waiting, and how it gives up.
#pragma once

#include <functional>
#include <string>

namespace miner {

// Either may be empty, and may be called from any thread.
struct Patience {
  // Hears why, as a wait begins: another process holds the file, or the file is being mended.
  std::function<void(const std::string&)> on_wait = {};
  // Soon after this is true, whatever waits, reads or writes gives kCancelled and changes nothing.
  std::function<bool()> is_stopped = {};
};

}  // namespace miner
