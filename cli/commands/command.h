// A command of the program. Each has a file of its own and a line in commands.cc.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "cli/commands/context.h"
#include "cli/parsing/options.h"

namespace miner {

struct CommandHelp {
  std::string name;     // "probe", or "corpus import" for a command in a group.
  std::string summary;  // One line.
  std::string example;  // A command line that works, then what it does.
  bool takes_rules = false;
};

class Command {
 public:
  virtual ~Command() = default;

  [[nodiscard]] virtual CommandHelp Help() const = 0;

  // Binds the command's own options to its members.
  virtual void Declare(Options& options) = 0;

  // kInvalidArgument and kResourceExhausted exit with 2, any other error with 1.
  virtual absl::Status Run(Context& context) = 0;
};

// In the order that --help lists them. A command named like a group, such as "tables" beside
// "tables prune", runs when no member of the group is given.
[[nodiscard]] std::vector<std::unique_ptr<Command>> AllCommands();

// The line that --help gives to a group with no command of its own name.
[[nodiscard]] std::string GroupSummary(const std::string& group);

}  // namespace miner
