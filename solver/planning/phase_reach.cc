#include "solver/planning/phase_reach.h"

#include "platform/status.h"
#include "solver/planning/cost_model.h"
#include "solver/planning/solving_budget.h"

namespace miner {

absl::Status PhaseReach::Require(const Slice& slice) {
  const SyzygyFiles* files = planning_.files();
  const int men = slice.material.MenCount();
  if (files == nullptr || men > files->most_men() || men == 2) return absl::OkStatus();
  const ReachLimits limits{limit_, options_.memory_bytes};
  if (men <= 5 && limits.tiles >= kFiveMenTiles) {
    const Footprint footprint = Footprint::Of({slice, Metric::kDtz}, Rules::kCodex);
    return CheckReach({.memory_bytes = footprint.AmpleMemory()}, limits);
  }
  const Slice stored = Orient(slice).stored;
  if (asked_.contains(stored)) return absl::OkStatus();
  MINER_ASSIGN_OR_RETURN(const Cost cost, CostOf(stored));
  return CheckReach(cost, limits);
}

bool PhaseReach::Includes(const Slice& slice) { return !IsOutOfReach(Require(slice)); }

void PhaseReach::Add(std::span<const Slice> slices) {
  if (planning_.files() == nullptr) return;
  for (const Slice& slice : slices) asked_.insert(Orient(slice).stored);
  const absl::StatusOr<Cost> cost = planning_.FromNothing(slices, Metric::kDtz, planning_.files());
  for (std::uint64_t limit = limit_; cost.ok() && limit < cost->Work();) {
    if (limit_.compare_exchange_weak(limit, cost->Work())) break;
  }
}

bool PhaseReach::PrefersReading(const Slice& slice) {
  if (options_.prefers_syzygy || !Includes(slice)) return true;
  const Slice stored = Orient(slice).stored;
  const absl::StatusOr<Cost> cost = CostOf(stored);
  if (!cost.ok() || !CheckReach(*cost, {.memory_bytes = options_.memory_bytes}).ok()) return true;
  // One side to move is half of a read.
  return ++tiles_read_[stored] * (kTilesPerRead / 2) < cost->Work();
}

absl::StatusOr<Cost> PhaseReach::CostOf(const Slice& stored) {
  if (const auto known = costs_.find(stored); known != costs_.end()) return known->second;
  absl::StatusOr<Cost> cost = planning_.FromNothing({&stored, 1}, Metric::kDtz, planning_.files());
  if (!absl::IsCancelled(cost.status())) costs_.emplace(stored, cost);
  return cost;
}

}  // namespace miner
