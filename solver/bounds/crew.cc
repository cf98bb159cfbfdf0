#include "solver/bounds/crew.h"

#include <algorithm>
#include <numeric>

#include "platform/status.h"
#include "platform/threads.h"
#include "solver/retrograde/scheduler.h"
#include "solver/tiles/for_blocks.h"

namespace miner {
namespace {

constexpr std::uint64_t kMostTilesSideBySide = 8192;
constexpr std::uint64_t kAmpleSmallLogBytes = std::uint64_t{1} << 20;

}  // namespace

// Makes as many of the benches as fit, and at least one.
absl::Status Crew::MakeRoom(std::uint64_t bytes, std::size_t benches) {
  const auto is_ready = [bytes](std::uint64_t given) { return given >= bytes; };
  if (std::cmp_greater_equal(std::count_if(bytes_.begin(), bytes_.end(), is_ready), benches))
    return absl::OkStatus();
  const auto choose = [&](std::uint64_t usable) {
    const std::size_t fitting = std::clamp<std::size_t>(usable / 2 / bytes, 1, benches);
    bytes_.resize(std::max(bytes_.size(), fitting));
    for (std::size_t bench = 0; bench < fitting; ++bench)
      bytes_[bench] = std::max(bytes_[bench], bytes);
    const std::uint64_t planes = std::accumulate(bytes_.begin(), bytes_.end(), std::uint64_t{0});
    const std::uint64_t log_bytes =
        std::min(std::max(kAmpleSmallLogBytes, 4 * bytes_.front()),
                 (usable - std::min(usable, planes)) / 3 / bytes_.size());
    while (benches_.size() < bytes_.size()) benches_.emplace_back(store_, stop_);
    for (Bench& bench : benches_) bench.log_bytes = log_bytes;
    return planes + bytes_.size() * log_bytes;
  };
  if (share_.TryRenew(bytes, choose)) return absl::OkStatus();
  benches_.clear();
  bytes_.clear();
  return share_.Await(bytes, choose, store_.progress());
}

absl::Status Crew::Run(std::span<const KnownSlice* const> slices,
                       absl::FunctionRef<absl::Status(Bench&, std::size_t)> work) {
  std::vector<std::pair<std::uint64_t, std::size_t>> order;  // Tiles and number, largest first.
  order.reserve(slices.size());
  for (std::size_t number = 0; number < slices.size(); ++number)
    order.emplace_back(TileIndex::TileCount(slices[number]->slice().material), number);
  std::sort(order.begin(), order.end(), [&](const auto& a, const auto& b) {
    return a.first != b.first ? a.first > b.first
                              : slices[a.second]->slice() < slices[b.second]->slice();
  });
  const auto bytes_of = [&](std::size_t at) {
    return PlaneBytes({slices[order[at].second]->slice(), Metric::kDtz}, store_.rules());
  };
  std::uint64_t tiles_left = 0;
  for (const auto& [tiles, number] : order) tiles_left += tiles;

  std::size_t first = 0;
  for (; first < order.size(); ++first) {
    const std::uint64_t tiles = order[first].first;
    const bool has_company = tiles_left >= ThreadCount() * tiles;
    if (tiles < kLeastSharedTiles || (tiles <= kMostTilesSideBySide && has_company)) break;
    MINER_RETURN_IF_ERROR(MakeRoom(bytes_of(first), 1));
    benches_.front().threaded = true;
    MINER_RETURN_IF_ERROR(work(benches_.front(), order[first].second));
    tiles_left -= tiles;
  }
  if (first == order.size()) return absl::OkStatus();

  const std::uint64_t bytes = bytes_of(first);
  const std::size_t wanted = std::min(order.size() - first, ThreadCount());
  MINER_RETURN_IF_ERROR(MakeRoom(bytes, wanted));
  std::size_t lanes = 1;
  while (lanes < std::min(wanted, bytes_.size()) && bytes_[lanes] >= bytes) ++lanes;
  std::atomic<std::size_t> next = first;
  store_.shared().room().AllowForKeptMemory();
  return TryBlocks(lanes, true, [&](std::size_t lane, std::size_t /*last*/) {
    benches_[lane].threaded = false;
    for (std::size_t at = next++; at < order.size(); at = next++) {
      MINER_RETURN_IF_ERROR(CheckNotStopped(&stop_));
      MINER_RETURN_IF_ERROR(work(benches_[lane], order[at].second));
    }
    return absl::OkStatus();
  });
}

}  // namespace miner
