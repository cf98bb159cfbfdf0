// The value of a result that a test expects to be good.
#pragma once

#include <stdexcept>
#include <utility>

#include "absl/status/statusor.h"

namespace miner {

// An error throws, which fails the running test with the error's message.
template <typename T>
T Unwrap(absl::StatusOr<T> result) {
  if (!result.ok()) throw std::runtime_error(result.status().ToString());
  return *std::move(result);
}

}  // namespace miner
