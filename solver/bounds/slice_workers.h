// Shares work on slices among the threads, within the memory budget: small slices side by side,
// large ones one at a time.
#pragma once

#include <deque>
#include <span>

#include "solver/bounds/bounds.h"
#include "solver/bounds/thread_space.h"
#include "solver/planning/cost_model.h"
#include "solver/retrograde/plies.h"
#include "solver/retrograde/solving_room.h"

namespace miner {

class SliceWorkers {
 public:
  SliceWorkers(BoundStore& store, const Query& query)
      : store_(store), query_(query), stop_(&store.progress()), share_(store.shared().room()) {}

  // Calls `work(space, number)` for each slice. None may lead to another.
  absl::Status Run(std::span<const KnownSlice* const> slices,
                   absl::FunctionRef<absl::Status(ThreadSpace&, std::size_t)> work);

 private:
  [[nodiscard]] Footprint FootprintOf(const KnownSlice& known) const;
  absl::Status MakeRoom(const Footprint& footprint, std::size_t spaces);

  BoundStore& store_;
  const Query& query_;
  LastingStop stop_;
  SolvingRoom::Share share_;  // Outlives the spaces, which it pays for.
  std::deque<ThreadSpace> spaces_;
  std::vector<std::uint64_t> bytes_;  // The most that each space has been given.
  std::optional<Footprint> largest_;  // Of those in the first space.
};

}  // namespace miner
