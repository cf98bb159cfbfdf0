// --syzygy and $SYZYGY_PATH, for the commands that can use Syzygy files.
#pragma once

#include <optional>
#include <string>

#include "cli/commands/context.h"
#include "cli/parsing/options.h"

namespace miner {

class SyzygyChoice {
 public:
  void Declare(Options& options);

  // Warns if the rules have no use for them.
  [[nodiscard]] SyzygyFolders Get(Context& context) const;

 private:
  std::optional<std::string> folders_;
};

}  // namespace miner
