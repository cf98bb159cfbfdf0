#include "heuristics/solving_budget.h"

#include <algorithm>

#include "chess/status.h"

namespace miner {
namespace {

constexpr std::uint64_t kRemarksPerBudget = 30;

}  // namespace

absl::StatusOr<std::optional<std::uint64_t>> SolvingBudget::TilesOf(std::span<const Slice> slices) {
  const absl::StatusOr<Cost> cost = tablebase_.Estimate(slices, Metric::kDtz);
  if (absl::IsResourceExhausted(cost.status())) return std::optional<std::uint64_t>();
  MINER_RETURN_IF_ERROR(cost.status());
  return std::optional(cost->tiles);
}

absl::StatusOr<std::optional<std::uint64_t>> SolvingBudget::Price(std::span<const Slice> slices) {
  const auto is_admitted = [&](const Slice& slice) { return admitted_.contains(slice); };
  if (std::all_of(slices.begin(), slices.end(), is_admitted)) return std::optional(spent_);
  std::vector<Slice> all(admitted_.begin(), admitted_.end());
  all.insert(all.end(), slices.begin(), slices.end());
  return TilesOf(all);
}

absl::StatusOr<bool> SolvingBudget::Admit(std::span<const Slice> slices,
                                          std::uint64_t lower_limit) {
  MINER_ASSIGN_OR_RETURN(const auto price, Price(slices));
  if (!price || *price > std::min(limit_, lower_limit)) return false;
  admitted_.insert(slices.begin(), slices.end());
  spent_ = *price;
  return true;
}

absl::StatusOr<bool> SolvingBudget::AllowsRemark(const Slice& slice) {
  MINER_ASSIGN_OR_RETURN(const auto tiles, TilesOf({&slice, 1}));
  return tiles && *tiles <= limit_ / kRemarksPerBudget;
}

}  // namespace miner
