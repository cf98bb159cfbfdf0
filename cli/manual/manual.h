// The command reference, made from the commands' own declarations so that it cannot go stale.
#pragma once

#include <string>
#include <vector>

#include "cli/commands/command.h"

namespace miner {

// Its options only describe: they cannot be read.
struct CommandEntry {
  CommandHelp help;
  std::vector<Option> options;
};

struct Manual {
  std::vector<CommandEntry> commands;
  std::vector<Option> common_options;
};

[[nodiscard]] Manual GatherManual();

[[nodiscard]] std::string ManualMarkdown(const Manual& manual);
[[nodiscard]] std::string ManPage(const Manual& manual);
[[nodiscard]] std::string BashCompletion(const Manual& manual);

// What the man page and the completion have that does not depend on the commands.
std::string_view ManPageFrame();
std::string_view CompletionFrame();

}  // namespace miner
