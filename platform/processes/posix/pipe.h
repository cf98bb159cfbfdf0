// The two ends of a pipe, which no program that is started inherits.
#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <array>

namespace miner::native {

struct Pipe {
  // Both stay -1, and errno is set, if none can be made.
  Pipe() {
    std::array<int, 2> ends = {-1, -1};
#ifdef __linux__
    if (pipe2(ends.data(), O_CLOEXEC) != 0) return;
#else
    if (pipe(ends.data()) != 0) return;
    for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
#endif
    reading = ends[0];
    writing = ends[1];
  }
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;
  ~Pipe() {
    for (const int end : {reading, writing}) {
      if (end >= 0) close(end);
    }
  }

  int reading = -1;
  int writing = -1;
};

}  // namespace miner::native
