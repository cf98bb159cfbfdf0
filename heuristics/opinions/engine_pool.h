// Engines that work side by side, one to a thread.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "heuristics/opinions/inquiry.h"

namespace miner {

class EnginePool {
 public:
  using Step = absl::FunctionRef<absl::Status(std::size_t index, Inquiry&)>;

  virtual ~EnginePool() = default;

  // Tells its engines from others, without starting one.
  [[nodiscard]] virtual std::string Name() const = 0;

  // Runs `step` for 0 to count - 1, each with an inquiry of its own for a budget of `tiles`. A
  // fault of an engine ends or skips a step, and is for the pool to report.
  virtual absl::Status Consult(std::size_t count, Tablebase& tablebase, std::uint64_t tiles,
                               std::string_view task, Step step) = 0;
};

}  // namespace miner
