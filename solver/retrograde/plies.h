// The retrograde loop, which every metric, rule and bound shares.
#pragma once

#include <atomic>

#include "solver/retrograde/attack.h"

namespace miner {

// A stop may cut a sweep short, and what is left must never pass for a finished ply. So a stop that
// was seen once stays, whatever the caller's Progress says later.
class LastingStop final : public Progress {
 public:
  explicit LastingStop(const Progress* progress) : progress_(progress) {}

  [[nodiscard]] bool IsStopped() const override {
    if (progress_ != nullptr && progress_->IsStopped()) seen_ = true;
    return seen_;
  }

 private:
  const Progress* progress_;
  mutable std::atomic<bool> seen_ = false;
};

// Readies an attack for seeding.
void GivePlanes(Attack& attack, const Workspace& workspace, Grade grade);

// Takes a seeded attack to its end.
absl::Status RunPlies(Attack& attack, const ByColor<Movers>& movers, Plies first,
                      absl::FunctionRef<absl::Status(Plies)> after_ply);

}  // namespace miner
