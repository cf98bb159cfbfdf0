// How the process ends when it is told to. For a program's main function, not for a library.
#pragma once

#include <stop_token>

namespace miner {

// From now on Ctrl-C, SIGTERM and a closed terminal request a stop on the token, unless they were
// being ignored. If the process still lives 0.7 s later, as in a blocked read, it is ended as by
// EndIfInterrupted. Also, a write past the limit on a file's size fails instead of killing the
// process, and an exception that nothing can catch ends it with a message and exit code 1.
[[nodiscard]] std::stop_token WatchSignals();

// After such a signal, removes the process's drafts and lets the signal kill it, which is how a
// shell knows to stop its script. Otherwise it returns.
void EndIfInterrupted();

}  // namespace miner
