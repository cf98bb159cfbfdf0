#include "solver/retrograde/write_out.h"

#include <atomic>

#include "platform/status.h"
#include "solver/store/compression.h"
#include "solver/tiles/for_blocks.h"

namespace miner {

absl::StatusOr<PackedSlice> WriteOut(const SliceTask& task, const Workspace& workspace,
                                     const DepthLog& log, FrameAppend append,
                                     std::optional<Color> only_attacker) {
  std::atomic<std::size_t> written = 0;
  const std::size_t blocks = BlockCount(TileIndex::For(task.slice.material).size());
  const std::size_t per_block =
      TableKind{task.rules, task.slice.material, task.metric}.FramesPerBlock();
  PackedSlice packed{task.slice.pawns, std::vector<Frame>(blocks * per_block)};
  MINER_RETURN_IF_ERROR(TryBlocks(blocks, task.threaded, [&](std::size_t first, std::size_t last) {
    WordBuffer words;
    for (std::size_t block = first; block < last; ++block) {
      MINER_RETURN_IF_ERROR(CheckNotStopped(task.progress));
      const double done = static_cast<double>(++written) / static_cast<double>(blocks);
      Frame* const frames = &packed.frames[block * per_block];
      const auto records = PackResults(task.slice, task.rules, block, workspace, only_attacker);
      MINER_ASSIGN_OR_RETURN(frames[0], append(std::as_bytes(records), done));
      if (task.metric == Metric::kResult) continue;
      words.clear();
      MINER_RETURN_IF_ERROR(log.TakeBlock(block, words));
      MINER_ASSIGN_OR_RETURN(frames[1], append(Compress(words.words()), done));
    }
    return absl::OkStatus();
  }));
  return packed;
}

}  // namespace miner
