// How long work tells its caller what is happening.
#pragma once

#include <string_view>

namespace miner {

// The default does nothing. Calls may come from any thread, and often.
class Progress {
 public:
  virtual ~Progress() = default;

  // `task` is a short phrase such as "solving tables"; `fraction` runs from 0 to 1.
  virtual void Advance(std::string_view /*task*/, double /*fraction*/) {}

  // Something the user should read although the work goes on, such as a damaged file.
  virtual void Warn(std::string_view /*message*/) {}
};

}  // namespace miner
