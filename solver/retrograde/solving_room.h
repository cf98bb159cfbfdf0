// What all the solves of one process share: one memory budget, and who is solving which slice.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <list>
#include <memory>
#include <mutex>
#include <utility>

#include "absl/functional/function_ref.h"
#include "solver/store/reservations.h"
#include "solver/tiles/block_cache.h"
#include "solver/tiles/workspace.h"

namespace miner {

// Thread-safe. Out of the budget come first the program and its kept memory, then the solves'
// shares. The cache of blocks gets half of the rest; the other half is for the callers' own work,
// and lets a small solve start beside any large one.
class SolvingRoom {
 public:
  SolvingRoom(std::uint64_t memory_bytes, std::shared_ptr<BlockCache::Blocks> blocks);

  // One solve's memory, for its planes and depth logs.
  class Share {
   public:
    explicit Share(SolvingRoom& room) : room_(room) {}
    Share(const Share&) = delete;
    Share& operator=(const Share&) = delete;
    ~Share() { GiveBack(); }

    // Told the bytes that this solve could have, says how many it takes.
    using Choice = absl::FunctionRef<std::uint64_t(std::uint64_t)>;

    // False if there is no room for `least`, or it is another's turn. A lone solve always has room.
    [[nodiscard]] bool TryRenew(std::uint64_t least, Choice choose);
    // Gives the share back, and waits its turn for a new one.
    absl::Status Await(std::uint64_t least, Choice choose, const Progress& progress);
    void GiveBack();

   private:
    [[nodiscard]] bool HasRoom(std::uint64_t least) const;
    void Set(std::uint64_t bytes);

    SolvingRoom& room_;
    std::uint64_t bytes_ = 0;
  };

  [[nodiscard]] Reservations<std::pair<Rules, Slice>>& reservations() { return reservations_; }
  [[nodiscard]] const std::shared_ptr<BlockCache::Blocks>& blocks() const { return blocks_; }

  // While one lives, each solve leaves its planes to the next. Fresh pages can cost a third of the
  // time that six men take.
  class SeriesOfSolves {
   public:
    explicit SeriesOfSolves(SolvingRoom& room);
    SeriesOfSolves(const SeriesOfSolves&) = delete;
    SeriesOfSolves& operator=(const SeriesOfSolves&) = delete;
    ~SeriesOfSolves();

   private:
    SolvingRoom& room_;
  };
  [[nodiscard]] Workspace TakeSparePlanes();
  void LeaveSparePlanes(Workspace planes);

  // Fits the cache to the kept memory. Cheap if that has not changed.
  void AllowForKeptMemory();

 private:
  [[nodiscard]] std::uint64_t FreeBytes() const;
  void FitCache();

  std::uint64_t memory_bytes_;
  std::shared_ptr<BlockCache::Blocks> blocks_;
  Reservations<std::pair<Rules, Slice>> reservations_;

  std::mutex mutex_;
  std::condition_variable change_;
  std::uint64_t shared_out_ = 0;
  std::uint64_t cache_ceiling_ = 0;  // While anything is shared out.
  std::list<const Share*> queue_;
  std::size_t series_ = 0;
  Workspace spare_planes_;
  std::atomic<std::uint64_t> kept_when_fitted_ = 0;
};

}  // namespace miner
