// --online, for the commands that can ask a tablebase server.
#pragma once

#include <optional>
#include <string>

#include "cli/commands/context.h"
#include "cli/parsing/options.h"

namespace miner {

class OnlineChoice {
 public:
  void Declare(Options& options);

  // The server's address, if one is to be asked. Says what that means, or that the rules have no
  // use for it.
  [[nodiscard]] std::optional<std::string> Get(Context& context) const;

 private:
  std::optional<std::string> address_;
};

}  // namespace miner
