// Why tables cannot be had. Each cause has its own remedy, which is for the front end to word.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <type_traits>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

namespace miner {

struct Refusal {
  enum class Cause : std::uint8_t { kBeyondSolver, kOverBudget, kTooLittleMemory, kDiskFull };

  Cause cause = Cause::kBeyondSolver;
  // Tiles if over budget, bytes of memory or of disk. Both are 0 where nothing was measured.
  std::uint64_t needed = 0;
  std::uint64_t allowed = 0;
  // If over budget, roughly what the tables would take.
  double seconds = 0;
  std::uint64_t disk_bytes = 0;

  bool operator==(const Refusal&) const = default;
};

// kResourceExhausted, carrying the refusal. Reworded, in platform/status.h, keeps it.
[[nodiscard]] absl::Status Refuse(const Refusal& refusal, std::string_view message);

// A write that found the disk full has a refusal too, though its code is kUnavailable.
[[nodiscard]] std::optional<Refusal> RefusalOf(const absl::Status& status);

// Whether a caller may go on without the answer: any kResourceExhausted but that of a full disk.
[[nodiscard]] bool IsOutOfReach(const absl::Status& status);

// For a caller who can go on without the answer.
template <typename T>
[[nodiscard]] absl::StatusOr<T> OrIfOutOfReach(absl::StatusOr<T> answer,
                                               std::type_identity_t<T> otherwise = {}) {
  if (IsOutOfReach(answer.status())) return otherwise;
  return answer;
}
[[nodiscard]] inline absl::Status UnlessOutOfReach(absl::Status status) {
  return IsOutOfReach(status) ? absl::OkStatus() : std::move(status);
}

}  // namespace miner
