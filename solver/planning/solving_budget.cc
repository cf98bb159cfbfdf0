#include "solver/planning/solving_budget.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "platform/memory/byte_sizes.h"
#include "platform/memory/machine.h"
#include "platform/status.h"
#include "solver/tiles/tile_index.h"

namespace miner {
namespace {

constexpr std::uint64_t kRemarksPerBudget = 30;
constexpr std::uint64_t kPartsForQuickTables = 8;

absl::StatusOr<std::optional<std::uint64_t>> IfInReach(const absl::StatusOr<std::uint64_t>& price) {
  if (IsOutOfReach(price.status())) return std::optional<std::uint64_t>();
  MINER_RETURN_IF_ERROR(price.status());
  return std::optional(*price);
}

}  // namespace

absl::Status CheckReach(const Cost& cost, const ReachLimits& limits) {
  using Cause = Refusal::Cause;
  if (cost.Work() > limits.tiles) {
    return Refuse({Cause::kOverBudget, cost.Work(), limits.tiles, cost.seconds, cost.disk_bytes},
                  absl::StrCat("solving this takes ", cost.Work(), " tiles, and the limit is ",
                               limits.tiles));
  }
  const std::uint64_t memory_bytes = limits.may_page ? cost.least_memory_bytes : cost.memory_bytes;
  if (memory_bytes > limits.memory_bytes) {
    return Refuse({Cause::kTooLittleMemory, memory_bytes, limits.memory_bytes},
                  absl::StrCat("solving this needs ", BytesText(memory_bytes),
                               " of memory, and the limit is ", BytesText(limits.memory_bytes)));
  }
  if (limits.data_dir.empty()) return absl::OkStatus();
  // The estimate is rough, so only a plain shortfall is refused in advance.
  const std::optional<std::uint64_t> free = FreeDiskBytes(limits.data_dir);
  if (!free || cost.disk_bytes / 2 + cost.scratch_bytes <= *free) return absl::OkStatus();
  const std::uint64_t disk_bytes = cost.disk_bytes + cost.scratch_bytes;
  return Refuse(
      {Cause::kDiskFull, disk_bytes, *free},
      absl::StrCat("the disk is too full: the tables need about ", BytesText(disk_bytes), " and ",
                   limits.data_dir.string(), " has ", BytesText(*free), " free"));
}

bool Quote::IsAtHand() const {
  return obstacle.ok() && cost.Work() <= kDefaultSolvingBudget && cost.most_pieces < kManyPieces;
}

absl::StatusOr<Quote> QuoteFor(Tablebase& tablebase, const Slice& slice) {
  const absl::StatusOr<Cost> cost = tablebase.EstimateWithMoves(slice, Metric::kDtz);
  if (IsOutOfReach(cost.status())) return Quote{.obstacle = cost.status()};
  MINER_RETURN_IF_ERROR(cost.status());
  const TablebaseOptions& options = tablebase.options();
  return Quote{*cost, CheckReach(*cost, {.memory_bytes = options.memory_bytes,
                                         .data_dir = options.data_dir})};
}

absl::StatusOr<Cost> SolvingBudget::CostWithAdmitted(std::span<const Slice> slices) {
  const auto is_admitted = [&](const Slice& slice) { return admitted_.contains(slice); };
  if (std::all_of(slices.begin(), slices.end(), is_admitted)) return Cost{.tiles_to_solve = spent_};
  std::vector<Slice> all(admitted_.begin(), admitted_.end());
  all.insert(all.end(), slices.begin(), slices.end());
  return tablebase_.CostFromNothing(all);
}

absl::Status SolvingBudget::Require(std::span<const Slice> slices, std::uint64_t lower_limit) {
  MINER_ASSIGN_OR_RETURN(Cost cost, CostWithAdmitted(slices));
  ReachLimits limits{std::min(limit_, lower_limit), tablebase_.options().memory_bytes};
  if (spares_largest_ && cost.most_pieces >= kManyPieces) limits.tiles = spent_;
  const auto is_slow = [](const Slice& slice) { return slice.material.MenCount() > 5; };
  if (spares_slow_ && std::ranges::any_of(slices, is_slow))
    limits.tiles = std::min(limits.tiles, spent_ + limit_ / kPartsForQuickTables);
  if (cost.Work() <= limits.tiles && cost.memory_bytes > limits.memory_bytes) {
    // A stored table takes no memory to speak of.
    MINER_ASSIGN_OR_RETURN(const Cost lacking, tablebase_.Estimate(slices, Metric::kDtz));
    cost.memory_bytes = lacking.memory_bytes;
  }
  MINER_RETURN_IF_ERROR(CheckReach(cost, limits));
  admitted_.insert(slices.begin(), slices.end());
  spent_ = cost.Work();
  return absl::OkStatus();
}

absl::StatusOr<bool> SolvingBudget::Admit(std::span<const Slice> slices,
                                          std::uint64_t lower_limit) {
  const absl::Status status = Require(slices, lower_limit);
  if (status.ok() || IsOutOfReach(status)) return status.ok();
  return status;
}

absl::StatusOr<std::optional<std::uint64_t>> SolvingBudget::Price(std::span<const Slice> slices) {
  const absl::StatusOr<Cost> cost = CostWithAdmitted(slices);
  return cost.ok() ? IfInReach(cost->Work()) : IfInReach(cost.status());
}

absl::StatusOr<std::optional<std::uint64_t>> SolvingBudget::PriceAlone(const Slice& slice) {
  return IfInReach(tablebase_.Price({&slice, 1}));
}

absl::StatusOr<bool> SolvingBudget::AllowsRemark(const Slice& slice) {
  MINER_ASSIGN_OR_RETURN(const auto tiles, IfInReach(tablebase_.PriceWithoutFiles({&slice, 1})));
  return tiles && *tiles <= limit_ / kRemarksPerBudget;
}

}  // namespace miner
