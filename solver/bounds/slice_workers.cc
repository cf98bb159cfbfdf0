#include "solver/bounds/slice_workers.h"

#include <algorithm>
#include <numeric>

#include "platform/status.h"
#include "platform/threads/threads.h"
#include "solver/bounds/pass.h"
#include "solver/retrograde/scheduler.h"
#include "solver/tiles/for_blocks.h"

namespace miner {
namespace {

constexpr std::uint64_t kMostTilesSideBySide = 8192;
constexpr std::uint64_t kLeastThreadsForHelp = 3;
constexpr std::uint64_t kAmpleSmallLogBytes = std::uint64_t{1} << 20;

}  // namespace

// Only the query's own slices get depths.
Footprint SliceWorkers::FootprintOf(const KnownSlice& known) const {
  const Slice& slice = known.slice();
  const bool is_own = !query_.slices.empty() && query_.slices.front().material.Count(Role::kPawn) ==
                                                    slice.material.Count(Role::kPawn);
  const Metric metric = IsLarge(slice) && (!is_own || query_.metric == Metric::kResult)
                            ? Metric::kResult
                            : Metric::kDtz;
  Footprint largest = FootprintOfLargest(slice, PartsOfPass(store_, known), metric, store_.rules());
  largest.tiles = std::max<std::uint64_t>(largest.tiles, 1);  // No part may be needed.
  return largest;
}

// Makes as many of the spaces as fit, and at least one.
absl::Status SliceWorkers::MakeRoom(const Footprint& footprint, std::size_t spaces) {
  const std::uint64_t bytes = footprint.PlaneBytes();
  const auto is_ready = [bytes](std::uint64_t given) { return given >= bytes; };
  if (std::cmp_greater_equal(std::count_if(bytes_.begin(), bytes_.end(), is_ready), spaces))
    return absl::OkStatus();
  const auto choose = [&](std::uint64_t usable) {
    const std::size_t fitting = std::clamp<std::size_t>(usable / 2 / bytes, 1, spaces);
    bytes_.resize(std::max(bytes_.size(), fitting));
    for (std::size_t space = 0; space < fitting; ++space)
      bytes_[space] = std::max(bytes_[space], bytes);
    if (!largest_ || bytes > largest_->PlaneBytes()) largest_ = footprint;
    const Footprint::Lodging lodging = largest_->LodgingIn(usable);
    const std::uint64_t planes = std::accumulate(bytes_.begin() + 1, bytes_.end(), lodging.bytes);
    const std::uint64_t log_bytes =
        std::min(std::max(kAmpleSmallLogBytes, 4 * bytes_.front()),
                 (usable - std::min(usable, planes)) / 3 / bytes_.size());
    while (spaces_.size() < bytes_.size()) spaces_.emplace_back(store_, stop_);
    for (ThreadSpace& space : spaces_) {
      space.log_bytes = log_bytes;
      space.workspace.KeepWithin(lodging.most_workspace_bytes, store_.shared().data_dir());
    }
    return planes + bytes_.size() * log_bytes;
  };
  if (share_.TryRenew(bytes, choose)) return absl::OkStatus();
  spaces_.clear();
  bytes_.clear();
  largest_.reset();
  return share_.Await(bytes, choose, store_.progress());
}

absl::Status SliceWorkers::Run(std::span<const KnownSlice* const> slices,
                               absl::FunctionRef<absl::Status(ThreadSpace&, std::size_t)> work) {
  std::vector<std::pair<std::uint64_t, std::size_t>> order;  // Tiles and number, largest first.
  order.reserve(slices.size());
  for (std::size_t number = 0; number < slices.size(); ++number)
    order.emplace_back(TileIndex::TileCount(slices[number]->slice().material), number);
  std::sort(order.begin(), order.end(), [&](const auto& a, const auto& b) {
    return a.first != b.first ? a.first > b.first
                              : slices[a.second]->slice() < slices[b.second]->slice();
  });
  const auto footprint_of = [&](std::size_t at) { return FootprintOf(*slices[order[at].second]); };
  std::uint64_t tiles_left = 0;
  for (const auto& [tiles, number] : order) tiles_left += tiles;

  std::size_t first = 0;
  for (; first < order.size(); ++first) {
    const std::uint64_t tiles = order[first].first;
    const bool has_company = tiles_left >= 2 * tiles;
    if (tiles < kLeastSharedTiles || (tiles <= kMostTilesSideBySide && has_company)) break;
    MINER_RETURN_IF_ERROR(MakeRoom(footprint_of(first), 1));
    spaces_.front().threaded = true;
    MINER_RETURN_IF_ERROR(work(spaces_.front(), order[first].second));
    tiles_left -= tiles;
  }
  if (first == order.size()) return absl::OkStatus();

  const Footprint footprint = footprint_of(first);
  const std::size_t wanted = std::min(order.size() - first, ThreadCount());
  MINER_RETURN_IF_ERROR(MakeRoom(footprint, wanted));
  std::size_t lanes = 1;
  while (lanes < std::min(wanted, bytes_.size()) && bytes_[lanes] >= footprint.PlaneBytes())
    ++lanes;
  std::atomic<std::size_t> next = first;
  store_.shared().room().AllowForKeptMemory();
  return TryBlocks(lanes, true, [&](std::size_t lane, std::size_t /*last*/) {
    for (std::size_t at = next++; at < order.size(); at = next++) {
      MINER_RETURN_IF_ERROR(CheckNotStopped(&stop_));
      // Threads that get no slice of their own help with the larger ones.
      const std::uint64_t tiles = order[at].first;
      spaces_[lane].threaded =
          tiles >= kLeastSharedTiles && ThreadCount() * tiles > kLeastThreadsForHelp * tiles_left;
      MINER_RETURN_IF_ERROR(work(spaces_[lane], order[at].second));
    }
    return absl::OkStatus();
  });
}

}  // namespace miner
