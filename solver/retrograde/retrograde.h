// Solves one slice by retrograde analysis, given the solved slices below it.
#pragma once

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "solver/retrograde/depth_log.h"
#include "solver/tiles/slice_reader.h"
#include "solver/tiles/workspace.h"
#include "solver/work/progress.h"

namespace miner {

class CalendarFile;
class Checkpoints;

struct SliceTask {
  Slice slice;  // In stored orientation.
  Rules rules;
  Metric metric;
  bool threaded;  // Whether to share the slice's blocks among threads.
  Checkpoints* checkpoints = nullptr;
  const Progress* progress = nullptr;     // Only asked whether to stop.
  CalendarFile* calendar_file = nullptr;  // Without one, all calendars stay in memory.
  std::size_t held_blocks = SliceReader::kUsuallyHeld;  // Of each slice that a capture leads to.
};

// Leaves the results in `workspace` and the depths in `log`. `report` is told after each ply
// roughly how much is done, from 0 to 1.
absl::Status SolveSlice(const SliceTask& task, BlockSource& below, Workspace& workspace,
                        DepthLog& log, absl::FunctionRef<void(double)> report);

}  // namespace miner
