#include "solver/depth_log.h"

#include <algorithm>
#include <bit>

#include "chess/status.h"
#include "solver/block.h"

namespace miner {

DepthLog::DepthLog(std::size_t tiles, Metric metric, std::uint64_t memory_bytes,
                   std::filesystem::path scratch_folder)
    : tiles_(tiles),
      metric_(metric),
      memory_bytes_(memory_bytes),
      scratch_folder_(std::move(scratch_folder)),
      blocks_(metric == Metric::kResult ? 0 : BlockCount(tiles)) {}

absl::Status DepthLog::KeepWithinBudget() {
  std::uint64_t bytes = 0;
  for (const BlockLog& block : blocks_) bytes += block.recent.words().size_bytes();
  // A growing list may hold half as much room again.
  if (bytes + bytes / 2 <= memory_bytes_) return absl::OkStatus();
  if (!scratch_) {
    MINER_ASSIGN_OR_RETURN(scratch_, File::CreateScratch(scratch_folder_));
  }
  for (BlockLog& block : blocks_) {
    const std::span<const std::uint64_t> words = block.recent.words();
    if (words.size_bytes() < bytes / blocks_.size() / 4) continue;
    MINER_RETURN_IF_ERROR(scratch_->WriteAt(scratch_bytes_, std::as_bytes(words)));
    block.on_disk.push_back({scratch_bytes_, words.size()});
    scratch_bytes_ += words.size_bytes();
    block.recent = PackedTiles();
  }
  return absl::OkStatus();
}

absl::Status DepthLog::TakeBlock(std::size_t block, WordBuffer& out) {
  const BlockLog log = std::move(blocks_[block]);
  WordBuffer older;
  for (const Extent& extent : log.on_disk) {
    const std::span words(older.Extend(extent.words), extent.words);
    MINER_RETURN_IF_ERROR(scratch_->ReadAt(extent.offset, std::as_writable_bytes(words)));
  }

  // Sorted by tile and side first, each set of depths can be built in the innermost cache.
  struct Decided {
    std::uint64_t code;
    PackedTile kings;
  };
  thread_local std::array<std::vector<Decided>, 2 * kBlockTiles> all_entries;
  const std::span entries =
      std::span(all_entries).first(2 * std::min(kBlockTiles, tiles_ - block * kBlockTiles));
  for (std::vector<Decided>& entry : entries) entry.clear();
  for (const std::span<const std::uint64_t> list : {older.words(), log.recent.words()}) {
    PackedTiles::ForEachIn(list, [&](std::uint64_t label, PackedTile kings) {
      entries[label & 0xFF].push_back({label >> 8, kings});
    });
  }
  DepthPlanes depths;
  for (const std::vector<Decided>& entry : entries) {
    depths.Reset();
    for (const Decided& decided : entry) {
      depths.Widen(std::bit_width(decided.code));
      for (std::uint64_t digits = decided.code; digits != 0; digits &= digits - 1) {
        decided.kings.XorInto(depths[static_cast<std::size_t>(std::countr_zero(digits))]);
      }
    }
    AppendDepths(depths, out);
  }
  return absl::OkStatus();
}

}  // namespace miner
