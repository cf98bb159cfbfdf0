#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>

#include "platform/processes/native_process.h"
#include "platform/processes/posix/pipe.h"

namespace miner::native {
namespace {

std::atomic<int> caught_signal = 0;

// Never destroyed, since a signal may come while the process is exiting.
const Pipe& SignalPipe() {
  static const Pipe* const kPipe = new Pipe();
  return *kPipe;
}

// A handler may do next to nothing, so it wakes a thread.
void NoteSignal(int number) {
  const int error = errno;
  if (caught_signal.exchange(number) == 0) {
    [[maybe_unused]] const ssize_t written = write(SignalPipe().writing, "!", 1);
  }
  errno = error;
}

void CatchUnlessIgnored(int number) {
  struct sigaction action {};
  sigaction(number, nullptr, &action);
  if (action.sa_handler == SIG_IGN) return;
  action.sa_handler = NoteSignal;
  action.sa_flags = SA_RESTART;
  sigaction(number, &action, nullptr);
}

}  // namespace

void CatchInterrupts() {
  if (SignalPipe().writing < 0) return;
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) CatchUnlessIgnored(number);
}

void AwaitInterrupt() {
  for (char mark = 0; read(SignalPipe().reading, &mark, 1) < 0 && errno == EINTR;) {
  }
}

bool WasInterrupted() { return caught_signal != 0; }

void DieOfInterrupt() {
  const int number = caught_signal;
  std::signal(number, SIG_DFL);
  std::raise(number);
  std::_Exit(128 + number);  // The first process of a container is deaf to its own signals.
}

void SurviveFileSizeLimit() { std::signal(SIGXFSZ, SIG_IGN); }

}  // namespace miner::native
