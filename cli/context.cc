#include "cli/context.h"

#include <unistd.h>

#include <cstdlib>
#include <iostream>

#include "cli/settings.h"

namespace miner {
namespace {

bool IsCapableTerminal(int descriptor) {
  const char* const kind = std::getenv("TERM");
  return isatty(descriptor) != 0 && kind != nullptr && std::string_view(kind) != "dumb";
}

}  // namespace

Context::Context(const Settings& settings)
    : json_(settings.json),
      wants_color_(IsCapableTerminal(STDOUT_FILENO) && std::getenv("NO_COLOR") == nullptr),
      progress_(std::cerr, IsCapableTerminal(STDERR_FILENO)),
      tablebase_options_{.data_dir = settings.data_dir.value(),
                         .rules = settings.rules,
                         .memory_bytes = settings.memory_bytes.value_or(DefaultMemoryBytes()),
                         .progress = &progress_} {}

void Context::Print(std::string_view text) {
  progress_.Erase();
  std::cout << text << std::flush;
}

}  // namespace miner
