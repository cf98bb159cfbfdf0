#include "solver/planning/cut_plan.h"

#include <algorithm>
#include <tuple>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "platform/status.h"
#include "solver/planning/cost_model.h"
#include "solver/tiles/exits.h"
#include "solver/tiles/orientation.h"
#include "solver/tiles/tile_index.h"
#include "solver/values/cost.h"

namespace miner {
namespace {

// A promotion leads only to tiles with the new piece on its square; other exits lead to them all.
std::uint64_t TilesTouched(const Slice& parent, const Exit& exit) {
  if (!exit.promotion) return TileIndex::TileCount(exit.child.material);
  if (!exit.captured) return TileIndex::TileCount(parent.material);
  return TileIndex::TileCount(
      parent.material.Without({Opposite(exit.mover.color), *exit.captured}));
}

// Begins by leaving to the files all that they cover, and then takes back what is cheaper to solve.
class Cutter {
 public:
  Cutter(absl::FunctionRef<bool(const SliceJob&)> is_solved, const CutPolicy& policy)
      : is_solved_(is_solved), policy_(policy) {}

  absl::StatusOr<CutPlan> Make(std::span<const Slice> request, Metric metric) {
    for (const Slice& slice : request) solving_.insert(Orient(slice).stored);
    const auto is_covered = [&](const SliceJob& job) {
      return is_solved_(job) || IsLeftToFiles(job.slice);
    };
    MINER_ASSIGN_OR_RETURN(Plan plan,
                           MakePlan(request, Rules::kCodex, metric, is_covered, policy_.progress));
    for (const Wave& wave : plan) {
      for (const SliceJob& job : wave) {
        MINER_RETURN_IF_ERROR(CheckNotStopped(policy_.progress));
        CountReads(job.slice);
      }
      slices_ += wave.size();
    }
    const std::size_t slices_at_least = slices_;
    if (!policy_.reads_all) TakeBackWhatIsCheaper();
    MINER_RETURN_IF_ERROR(CheckNotStopped(policy_.progress));
    if (slices_ != slices_at_least) {
      const auto is_read = [&](const SliceJob& job) {
        return is_solved_(job) || reads_.contains(job.slice);
      };
      MINER_ASSIGN_OR_RETURN(plan,
                             MakePlan(request, Rules::kCodex, metric, is_read, policy_.progress));
    }
    return CutPlan{std::move(plan), std::move(reads_), credit_used_};
  }

 private:
  [[nodiscard]] bool IsLeftToFiles(const Slice& stored) const {
    return !solving_.contains(stored) && policy_.files.Cover(stored.material);
  }

  void CountReads(const Slice& parent) {
    solving_.insert(parent);
    for (const Color mover : kColors) {
      for (const Exit& exit : ExitsOf(parent, mover, Rules::kCodex)) {
        AddRead(exit.child, TilesTouched(parent, exit));
        for (const EnPassantReply& reply : exit.en_passant_replies) {
          AddRead(reply.child, TileIndex::TileCount(reply.child.material));
        }
      }
    }
  }

  void AddRead(const Slice& child, std::uint64_t tiles) {
    const Slice stored = Orient(child).stored;
    if (!IsLeftToFiles(stored) || is_solved_({stored, Metric::kResult})) return;
    std::uint64_t& reads = reads_[stored];
    reads = std::min(reads + tiles, TileIndex::TileCount(stored.material));
  }

  // Slices share most of what lies below them, so together they may be worth solving although none
  // is alone. Small materials come first, since they make the larger ones cheaper.
  void TakeBackWhatIsCheaper() {
    std::map<std::tuple<int, int, Material>, std::vector<Slice>> by_material;
    for (const auto& [slice, tiles] : reads_) {
      const Material& material = slice.material;
      by_material[{material.MenCount(), material.Count(Role::kPawn), material}].push_back(slice);
    }
    std::vector<Slice> all;
    for (const auto& [order, slices] : by_material) {
      all.insert(all.end(), slices.begin(), slices.end());
      if (SolveIfCheaper(slices) || slices.size() == 1) continue;
      for (const Slice& slice : slices) SolveIfCheaper({&slice, 1});
    }
    SolveIfCheaper(all, policy_.credit);
  }

  // Looks below the slices only until solving has proved to be the dearer way.
  bool SolveIfCheaper(std::span<const Slice> slices, std::uint64_t credit = 0) {
    std::uint64_t allowance = credit;
    for (const Slice& slice : slices) {
      const auto read = reads_.find(slice);
      if (read != reads_.end()) allowance += kTilesPerRead * read->second;
    }
    absl::flat_hash_set<Slice> added;
    std::vector<Slice> unexplored;
    const auto afford = [&](const Slice& slice) {
      const SliceJob job{Orient(slice).stored, Metric::kResult};
      if (solving_.contains(job.slice) || added.contains(job.slice) || is_solved_(job)) return true;
      const std::uint64_t tiles = TileIndex::TileCount(slice.material);
      if (tiles > allowance || !CanSolve(job) || slices_ + added.size() >= kMostSlices)
        return false;
      allowance -= tiles;
      added.insert(job.slice);
      unexplored.push_back(job.slice);
      return true;
    };
    if (!std::all_of(slices.begin(), slices.end(), afford)) return false;
    while (!unexplored.empty()) {
      if (!CheckNotStopped(policy_.progress).ok()) return false;
      const std::vector<Slice> children = ChildrenOf(unexplored.back(), Rules::kCodex);
      unexplored.pop_back();
      if (!std::all_of(children.begin(), children.end(), afford)) return false;
    }
    for (const Slice& slice : added) reads_.erase(slice);
    solving_.insert(added.begin(), added.end());
    slices_ += added.size();
    credit_used_ += credit - std::min(credit, allowance);
    return true;
  }

  [[nodiscard]] bool CanSolve(const SliceJob& job) const {
    return TileIndex::PieceCount(job.slice.material) <= kManyPieces &&
           Footprint::Of(job, Rules::kCodex).AmpleMemory() <= policy_.memory_bytes;
  }

  absl::FunctionRef<bool(const SliceJob&)> is_solved_;
  const CutPolicy& policy_;
  absl::flat_hash_set<Slice> solving_;
  std::size_t slices_ = 0;  // In the plan.
  std::uint64_t credit_used_ = 0;
  std::map<Slice, std::uint64_t> reads_;
};

}  // namespace

absl::StatusOr<CutPlan> MakeCutPlan(std::span<const Slice> request, Metric metric,
                                    absl::FunctionRef<bool(const SliceJob&)> is_solved,
                                    const CutPolicy& policy) {
  return Cutter(is_solved, policy).Make(request, metric);
}

}  // namespace miner
