// What has been worked out for positions, forgotten when it grows large.
#pragma once

#include <mutex>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "chess/play/position.h"

namespace miner {

// Thread-safe. Two threads may work out the same position, and must get the same answer.
template <typename T>
class PositionMemory {
 public:
  template <typename Work>
  absl::StatusOr<T> Recall(const Position& position, Work work) {
    {
      const std::scoped_lock lock(mutex_);
      if (const auto found = known_.find(position); found != known_.end()) return found->second;
    }
    absl::StatusOr<T> value = work();
    if (!value.ok()) return value;
    const std::scoped_lock lock(mutex_);
    if (known_.size() >= kMostRemembered) known_.clear();
    known_.emplace(position, *value);
    return value;
  }

 private:
  static constexpr std::size_t kMostRemembered = 400'000;

  std::mutex mutex_;
  absl::flat_hash_map<Position, T> known_;
};

}  // namespace miner
