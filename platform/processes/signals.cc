#include "platform/processes/signals.h"

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <system_error>
#include <thread>

#include "platform/files/draft.h"
#include "platform/processes/native_process.h"

namespace miner {
namespace {

constexpr std::chrono::milliseconds kTimeToStop{700};

void AwaitSignal(const std::stop_source& source) {
  native::AwaitInterrupt();
  if (!native::WasInterrupted()) return;
  source.request_stop();
  std::this_thread::sleep_for(kTimeToStop);
  EndIfInterrupted();
}

// oneTBB throws on a thread of its own when it cannot start another.
[[noreturn]] void EndOnUncaughtException() {
  try {
    if (std::current_exception()) throw;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "miner: %s\n", error.what());
    std::fflush(stderr);
    AbandonDrafts();
    std::_Exit(EXIT_FAILURE);
  }
  std::abort();
}

std::stop_token StartWatching() {
  native::SurviveFileSizeLimit();
  std::set_terminate(EndOnUncaughtException);
  const std::stop_source source;
  try {
    std::thread(AwaitSignal, source).detach();
  } catch (const std::system_error&) {
    return {};  // The signals then kill at once, and a later run clears the store of drafts.
  }
  native::CatchInterrupts();
  return source.get_token();
}

}  // namespace

std::stop_token WatchSignals() {
  static const std::stop_token kToken = StartWatching();
  return kToken;
}

void EndIfInterrupted() {
  if (!native::WasInterrupted()) return;
  AbandonDrafts();
  native::DieOfInterrupt();
}

}  // namespace miner
