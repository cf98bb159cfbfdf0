// --syzygy and $SYZYGY_PATH, for the commands that can use Syzygy files.
#pragma once

#include <optional>
#include <string>

#include "cli/context.h"
#include "cli/options.h"

namespace miner {

class SyzygyOption {
 public:
  void Declare(Options& options);

  // The context's options, with the files if any are named and the rules allow them.
  [[nodiscard]] absl::StatusOr<TablebaseOptions> TablebaseOptionsOf(Context& context) const;

 private:
  std::optional<std::string> folders_;
};

}  // namespace miner
