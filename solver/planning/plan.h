// What a request depends on. Zeroing moves lead from slice to slice and never back, so the slices
// form an acyclic graph, which is solved from the bottom up.
#pragma once

#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "chess/play/rules.h"
#include "solver/values/slice.h"
#include "solver/values/value.h"
#include "solver/work/progress.h"

namespace miner {

inline constexpr std::size_t kMostSlices = 400'000;

struct SliceJob {
  Slice slice;  // In stored orientation.
  Metric metric;
};

// Slices with as many pieces and as many pawns, of which none leads to another.
using Wave = std::vector<SliceJob>;

// Each wave depends on earlier ones only.
using Plan = std::vector<Wave>;

// The slices that one zeroing move, or a capture en passant in reply to it, leads to.
[[nodiscard]] std::vector<Slice> ChildrenOf(const Slice& slice, Rules rules);

// Refuses a metric that the rules have no use for.
absl::Status CheckMetric(Metric metric, Rules rules);

// Leaves out what `is_solved`, and whatever only that depends on. A request past the limits on
// pieces or slices gives a Refusal.
absl::StatusOr<Plan> MakePlan(std::span<const Slice> request, Rules rules, Metric metric,
                              absl::FunctionRef<bool(const SliceJob&)> is_solved,
                              const Progress* progress = nullptr);

}  // namespace miner
