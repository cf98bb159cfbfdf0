#include "platform/processes/terminal.h"

#include <fcntl.h>
#include <unistd.h>

#include "platform/memory/machine.h"

namespace miner {

// The number of a stream that was closed would go to the next file opened, which would then be
// written to. It is taken by one that is open the wrong way, so that using it still fails.
void PrepareTerminal() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

std::vector<std::string> CommandLineWords(int count, char** words) {
  return {words + 1, words + count};
}

bool HasOwnWindow() { return false; }

bool IsCapableTerminal(StandardStream stream) {
  const std::string kind = Environment("TERM");
  return isatty(static_cast<int>(stream)) != 0 && !kind.empty() && kind != "dumb";
}

}  // namespace miner
