// What is wrong with someone's Syzygy files is bad input, but no fault of the position or study in
// hand, so work that goes on past a bad study must stop at one of these.
#pragma once

#include "absl/status/status.h"
#include "absl/strings/cord.h"

namespace miner {

inline constexpr absl::string_view kSyzygyFaultMark = "miner/syzygy";

[[nodiscard]] inline absl::Status SyzygyFault(absl::string_view message) {
  absl::Status status = absl::InvalidArgumentError(message);
  status.SetPayload(kSyzygyFaultMark, absl::Cord());
  return status;
}

[[nodiscard]] inline bool IsSyzygyFault(const absl::Status& status) {
  return status.GetPayload(kSyzygyFaultMark).has_value();
}

}  // namespace miner
