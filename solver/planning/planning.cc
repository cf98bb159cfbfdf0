#include "solver/planning/planning.h"

#include <algorithm>
#include <utility>

#include "platform/status.h"
#include "platform/threads/threads.h"
#include "solver/planning/cost_model.h"
#include "solver/planning/solving_budget.h"

namespace miner {
namespace {

// Of one thread, with the files in the page cache.
constexpr double kSecondsPerRead = 0.003;

}  // namespace

absl::StatusOr<CutPlan> Planning::Make(std::span<const Slice> slices, Metric metric,
                                       absl::FunctionRef<bool(const SliceJob&)> is_solved,
                                       const SyzygyFiles* files, std::uint64_t credit) const {
  MINER_RETURN_IF_ERROR(CheckNotStopped(options_.progress));
  MINER_RETURN_IF_ERROR(CheckMetric(metric, options_.rules));
  if (files != nullptr && !SpansPawnMoves(metric)) {
    return MakeCutPlan(
        slices, metric, is_solved,
        {*files, options_.memory_bytes, options_.prefers_syzygy, credit, options_.progress});
  }
  MINER_ASSIGN_OR_RETURN(Plan plan,
                         MakePlan(slices, options_.rules, metric, is_solved, options_.progress));
  return CutPlan{std::move(plan)};
}

std::optional<CutPlan> Planning::TakeEstimated(std::span<const Slice> slices, Metric metric) {
  const std::lock_guard lock(mutex_);
  std::optional<Estimated> latest = std::exchange(latest_, std::nullopt);
  if (!latest || latest->metric != metric ||
      !std::equal(slices.begin(), slices.end(), latest->slices.begin(), latest->slices.end())) {
    return std::nullopt;
  }
  return std::move(latest->plan);
}

absl::StatusOr<CutPlan> Planning::Unsolved(std::span<const Slice> slices, Metric metric) {
  std::optional<CutPlan> plan = TakeEstimated(slices, metric);
  // An estimate takes no account of credit, so that it is the same whenever it is made.
  const std::uint64_t credit = credit_;
  if (!plan || (credit > 0 && !plan->reads.empty())) {
    const auto is_stored = [this](const SliceJob& job) {
      return store_.Has(job.slice, job.metric);
    };
    MINER_ASSIGN_OR_RETURN(plan, Make(slices, metric, is_stored, files(), credit));
  }
  const std::lock_guard lock(mutex_);
  credit_ -= std::min(credit_.load(), plan->credit_used);
  for (const auto& [slice, tiles] : plan->reads) credit_ += kTilesPerRead * tiles;
  return *std::move(plan);
}

absl::StatusOr<Cost> Planning::Lacking(std::span<const Slice> slices, Metric metric,
                                       bool& any_is_stored) {
  const auto is_stored = [&](const SliceJob& job) {
    const bool has = store_.Has(job.slice, job.metric);
    any_is_stored = any_is_stored || has;
    return has;
  };
  MINER_ASSIGN_OR_RETURN(CutPlan plan, Make(slices, metric, is_stored, files()));
  const Cost cost = CostOf(plan);
  if (!plan.plan.empty()) {
    const std::lock_guard lock(mutex_);
    latest_ = {{slices.begin(), slices.end()}, metric, std::move(plan)};
  }
  return cost;
}

absl::StatusOr<Cost> Planning::Lacking(std::span<const Slice> slices, Metric metric) {
  bool any_is_stored = false;
  return Lacking(slices, metric, any_is_stored);
}

absl::StatusOr<Cost> Planning::Estimate(std::span<const Slice> slices, Metric metric) {
  bool any_is_stored = false;
  MINER_ASSIGN_OR_RETURN(Cost cost, Lacking(slices, metric, any_is_stored));
  Cost whole = cost;
  if (any_is_stored) {
    MINER_ASSIGN_OR_RETURN(whole, FromNothing(slices, metric, files()));
  }
  cost.slices = whole.slices_to_solve;
  cost.tiles = whole.tiles_to_solve;
  return cost;
}

absl::StatusOr<Cost> Planning::FromNothing(std::span<const Slice> slices, Metric metric,
                                           const SyzygyFiles* files) const {
  const auto nothing = [](const SliceJob& /*job*/) { return false; };
  MINER_ASSIGN_OR_RETURN(const CutPlan plan, Make(slices, metric, nothing, files));
  return CostOf(plan);
}

Cost Planning::CostOf(const CutPlan& plan) const {
  const Rules rules = options_.rules;
  Cost cost;
  // Indexes are kept, and those of many pieces are too large to be part of the base.
  std::vector<Material> with_large_index;
  std::optional<std::pair<Material, Metric>> last_kind;
  double slowness = 1;
  for (const Wave& wave : plan.plan) {
    for (const SliceJob& job : wave) {
      const Material& material = job.slice.material;
      const int pieces = TileIndex::PieceCount(material);
      ++cost.slices_to_solve;
      cost.most_pieces = std::max(cost.most_pieces, pieces);
      cost.tiles_to_solve += TileIndex::TileCount(material);
      if (pieces > kManyPieces)
        cost.surcharge += (SizeFactor(job) - 1) * TileIndex::TileCount(material);
      cost.disk_bytes += DiskBytes(job, rules);
      if (last_kind != std::pair(material, job.metric)) {
        last_kind = {material, job.metric};
        if (pieces >= kManyPieces) with_large_index.push_back(material);
        const std::uint64_t other_indexes =
            pieces < kManyPieces
                ? 0
                : TileIndex::BytesOf(with_large_index) - TileIndex::BytesOf({&material, 1});
        const std::uint64_t room =
            options_.memory_bytes - std::min(options_.memory_bytes, other_indexes);
        const Footprint footprint = Footprint::Of(job, rules);
        cost.memory_bytes = std::max(cost.memory_bytes, footprint.AmpleMemory() + other_indexes);
        cost.least_memory_bytes =
            std::max(cost.least_memory_bytes, footprint.LeastMemory() + other_indexes);
        cost.scratch_bytes = std::max(cost.scratch_bytes, footprint.ScratchBytesIn(room));
        slowness = footprint.SlownessIn(room);
      }
      cost.seconds += slowness * ThreadSeconds(job, rules);
    }
  }
  for (const auto& [slice, tiles] : plan.reads) cost.tiles_to_read += tiles;
  cost.seconds += kSecondsPerRead * static_cast<double>(cost.tiles_to_read);
  cost.seconds /= static_cast<double>(ThreadCount());
  return cost;
}

absl::Status Planning::CheckThatItFits(const Cost& cost) const {
  return CheckReach(
      cost,
      {.memory_bytes = options_.memory_bytes, .data_dir = options_.data_dir, .may_page = true});
}

}  // namespace miner
