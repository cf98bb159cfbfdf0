#include "solver/retrograde/solving_room.h"

#include <algorithm>

#include "platform/threads/threads.h"
#include "solver/planning/cost_model.h"
#include "solver/tiles/kept_memory.h"

namespace miner {
namespace {

// Reading a block back is cheap beside solving it, so solves add no more than this to the cache.
constexpr std::uint64_t kSolvingCacheBytes = std::uint64_t{1536} << 20;
// Without a few blocks the cache would read one for every tile.
constexpr std::uint64_t kLeastCacheBytes = std::uint64_t{2} << 20;
// A thread's own stack, fans and records.
constexpr std::uint64_t kThreadBytes = std::uint64_t{1} << 20;
// A slice this small is solved in a moment, so it need not queue. Four men take 2.3 MB.
constexpr std::uint64_t kSmallShareBytes = std::uint64_t{4} << 20;

}  // namespace

SolvingRoom::SolvingRoom(std::uint64_t memory_bytes, std::shared_ptr<BlockCache::Blocks> blocks)
    : memory_bytes_(memory_bytes), blocks_(std::move(blocks)) {
  FitCache();
}

std::uint64_t SolvingRoom::FreeBytes() const {
  const std::uint64_t taken = kBaseMemoryBytes / 2 + kThreadBytes * ThreadCount() +
                              KeptMemory::Total() + shared_out_ + spare_planes_.bytes();
  return memory_bytes_ - std::min(memory_bytes_, taken);
}

void SolvingRoom::FitCache() {
  kept_when_fitted_ = KeptMemory::Total();
  const std::uint64_t half = std::max(kLeastCacheBytes, FreeBytes() / 2);
  BlockCache::SetLimit(*blocks_, shared_out_ == 0 ? half : std::min(half, cache_ceiling_));
}

void SolvingRoom::AllowForKeptMemory() {
  if (KeptMemory::Total() == kept_when_fitted_) return;
  const std::lock_guard lock(mutex_);
  FitCache();
}

SolvingRoom::SeriesOfSolves::SeriesOfSolves(SolvingRoom& room) : room_(room) {
  const std::lock_guard lock(room_.mutex_);
  ++room_.series_;
}

SolvingRoom::SeriesOfSolves::~SeriesOfSolves() {
  const std::lock_guard lock(room_.mutex_);
  if (--room_.series_ > 0) return;
  room_.spare_planes_ = {};
  room_.FitCache();
  room_.change_.notify_all();
}

Workspace SolvingRoom::TakeSparePlanes() {
  const std::lock_guard lock(mutex_);
  return std::exchange(spare_planes_, {});
}

void SolvingRoom::LeaveSparePlanes(Workspace planes) {
  const std::lock_guard lock(mutex_);
  if (series_ > 0 && planes.bytes() > spare_planes_.bytes()) spare_planes_ = std::move(planes);
}

bool SolvingRoom::Share::HasRoom(std::uint64_t least) const {
  return room_.shared_out_ == bytes_ || least <= room_.FreeBytes() + bytes_;
}

void SolvingRoom::Share::Set(std::uint64_t bytes) {
  if (room_.shared_out_ == 0) {
    room_.cache_ceiling_ = BlockCache::BytesOf(*room_.blocks_) + kSolvingCacheBytes;
  }
  room_.shared_out_ += bytes - std::exchange(bytes_, bytes);
  room_.FitCache();
  room_.change_.notify_all();
}

bool SolvingRoom::Share::TryRenew(std::uint64_t least, Choice choose) {
  const std::lock_guard lock(room_.mutex_);
  if (least > kSmallShareBytes && (!room_.queue_.empty() || !HasRoom(least))) return false;
  Set(choose(room_.FreeBytes() + bytes_));
  return true;
}

absl::Status SolvingRoom::Share::Await(std::uint64_t least, Choice choose,
                                       const Progress& progress) {
  std::unique_lock lock(room_.mutex_);
  room_.queue_.push_back(this);
  Set(0);
  absl::Status status = WaitUnlessStopped(room_.change_, lock, progress, [&] {
    return room_.queue_.front() == this && HasRoom(least);
  });
  room_.queue_.remove(this);
  Set(status.ok() ? choose(room_.FreeBytes()) : 0);
  return status;
}

void SolvingRoom::Share::GiveBack() {
  const std::lock_guard lock(room_.mutex_);
  Set(0);
}

}  // namespace miner
