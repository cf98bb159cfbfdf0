// How long work tells its caller what is happening, and learns that it should stop.
#pragma once

#include <string_view>

#include "absl/status/status.h"

namespace miner {

// The default does nothing. Calls may come from any thread, and often.
class Progress {
 public:
  virtual ~Progress() = default;

  // `task` is a short phrase such as "solving tables"; `fraction` runs from 0 to 1.
  virtual void Advance(std::string_view /*task*/, double /*fraction*/) {}

  // Something the user should read although the work goes on, such as a damaged file.
  virtual void Warn(std::string_view /*message*/) {}

  // Asked at every probe, so it must be as cheap as reading a flag.
  [[nodiscard]] virtual bool IsStopped() const { return false; }
};

// kCancelled once the work has been stopped. `progress` may be null.
[[nodiscard]] inline absl::Status CheckNotStopped(const Progress* progress) {
  return progress != nullptr && progress->IsStopped() ? absl::CancelledError("stopped")
                                                      : absl::OkStatus();
}

}  // namespace miner
