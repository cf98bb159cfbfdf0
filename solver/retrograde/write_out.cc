#include "solver/retrograde/write_out.h"

#include <atomic>

#include "platform/status.h"
#include "platform/threads/per_thread.h"
#include "solver/store/depth_records.h"
#include "solver/tiles/for_blocks.h"

namespace miner {

absl::StatusOr<std::span<const std::uint8_t>> PackDepths(const SliceTask& task,
                                                         const TileIndex& index, std::size_t block,
                                                         const Workspace& workspace,
                                                         const DepthLog& log,
                                                         std::optional<Color> only_attacker) {
  const auto& room = OfThisThread([] {
    return std::make_unique_for_overwrite<std::uint8_t[]>(2 * kBlockTiles * kLongestDepths +
                                                          kRecordOverrun);
  });
  const Grade grade = LastGrade(task.rules);
  std::uint8_t* out = room.get();
  const auto write = [&](std::size_t tile, Color to_move, const DepthPlanes& depths) {
    const auto stored = [&](Plane plane) -> const Tile& {
      return plane.IsOf(only_attacker) ? workspace.Results(plane)[tile] : kEmptyTile;
    };
    const Tile decided =
        depths.digits() == 0
            ? kEmptyTile
            : DecidedKings(LegalKings(index.Men(tile, task.slice).value(), to_move),
                           stored(Plane::Unwon(to_move, grade)),
                           stored(Plane::Lost(to_move, grade)));
    out = WriteDepthRecords(depths, decided, out);
  };
  MINER_RETURN_IF_ERROR(log.VisitBlock(block, write));
  return std::span<const std::uint8_t>(room.get(), out);
}

absl::StatusOr<PackedSlice> WriteOut(const SliceTask& task, const Workspace& workspace,
                                     const DepthLog& log, FrameAppend append,
                                     std::optional<Color> only_attacker) {
  std::atomic<std::size_t> written = 0;
  const TileIndex& index = TileIndex::For(task.slice.material);
  const std::size_t blocks = BlockCount(index.size());
  const std::size_t per_block =
      TableKind{task.rules, task.slice.material, task.metric}.FramesPerBlock();
  PackedSlice packed{task.slice.pawns, std::vector<Frame>(blocks * per_block)};
  MINER_RETURN_IF_ERROR(TryBlocks(blocks, task.threaded, [&](std::size_t first, std::size_t last) {
    for (std::size_t block = first; block < last; ++block) {
      MINER_RETURN_IF_ERROR(CheckNotStopped(task.progress));
      const double done = static_cast<double>(++written) / static_cast<double>(blocks);
      Frame* const frames = &packed.frames[block * per_block];
      const auto records =
          PackResults(task.slice, index, task.rules, block, workspace, only_attacker);
      MINER_ASSIGN_OR_RETURN(frames[0], append(std::as_bytes(records), done));
      if (task.metric == Metric::kResult) continue;
      MINER_ASSIGN_OR_RETURN(const auto depths,
                             PackDepths(task, index, block, workspace, log, only_attacker));
      MINER_ASSIGN_OR_RETURN(frames[1], append(std::as_bytes(depths), done));
    }
    return absl::OkStatus();
  }));
  return packed;
}

}  // namespace miner
