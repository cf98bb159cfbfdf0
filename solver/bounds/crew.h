// Shares work on slices among the threads, within the memory budget: small slices side by side,
// large ones one at a time.
#pragma once

#include <deque>
#include <span>

#include "solver/bounds/bench.h"
#include "solver/retrograde/plies.h"
#include "solver/retrograde/solving_room.h"

namespace miner {

class Crew {
 public:
  explicit Crew(BoundStore& store)
      : store_(store), stop_(&store.progress()), share_(store.shared().room()) {}

  // Calls `work(bench, number)` for each slice. None may lead to another.
  absl::Status Run(std::span<const KnownSlice* const> slices,
                   absl::FunctionRef<absl::Status(Bench&, std::size_t)> work);

 private:
  absl::Status MakeRoom(std::uint64_t bytes, std::size_t benches);

  BoundStore& store_;
  LastingStop stop_;
  SolvingRoom::Share share_;  // Outlives the benches, which it pays for.
  std::deque<Bench> benches_;
  std::vector<std::uint64_t> bytes_;  // The most that each bench has been given.
};

}  // namespace miner
