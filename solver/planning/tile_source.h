// The store, with Syzygy files standing in for the slices that plans have left to them.
#pragma once

#include <atomic>
#include <cstdint>

#include "solver/planning/cut_plan.h"
#include "solver/tiles/slice_reader.h"
#include "solver/work/progress.h"
#include "tbb/concurrent_set.h"

namespace miner {

class StoreOrFiles final : public BlockSource {
 public:
  // Without `files` it is just the store.
  StoreOrFiles(BlockSource& store, SyzygyFiles* files, Progress& progress)
      : store_(store), files_(files), progress_(progress) {}

  // Verifies the files that the plan will read.
  absl::Status Expect(const CutPlan& plan);

  absl::StatusOr<std::shared_ptr<const Block>> Load(const BlockId& id) override;

 private:
  absl::StatusOr<std::shared_ptr<const Block>> ReadLoneTile(const Board& men);

  BlockSource& store_;
  SyzygyFiles* files_;
  Progress& progress_;
  tbb::concurrent_set<Slice> left_to_files_;
  std::atomic<std::uint64_t> tiles_expected_ = 0;
  std::atomic<std::uint64_t> tiles_read_ = 0;
};

}  // namespace miner
