// From the words of a command line to a command that is ready to run.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "cli/commands/command.h"
#include "cli/parsing/settings.h"

namespace miner {

struct Invocation {
  Command* command = nullptr;        // None after --help or --version.
  std::string text = {};             // What those two print.
  std::vector<Option> options = {};  // Those that the command declared.
};

// Fills in the chosen command's options and `settings`. The program's name is not among `words`.
absl::StatusOr<Invocation> ParseCommandLine(std::vector<std::string> words,
                                            std::span<const std::unique_ptr<Command>> commands,
                                            Settings& settings);

}  // namespace miner
