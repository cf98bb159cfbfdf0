#include "solver/retrograde/depth_log.h"

#include <algorithm>
#include <bit>

#include "platform/per_thread.h"
#include "platform/status.h"
#include "solver/kernels/tile_sets.h"
#include "solver/tiles/block.h"
#include "solver/tiles/for_blocks.h"

namespace miner {
namespace {

constexpr std::size_t kChunkWords = 1024;
constexpr std::size_t kSmallSlabBytes = 8 * kChunkWords * sizeof(std::uint64_t);

struct Decided {
  std::uint64_t code;
  PackedTile kings;
};

// Successive depths differ in few digits. So each word goes into one running sum, and the sum into
// just the digits that change: what is flipped twice falls out again.
void BuildDepths(std::span<const Decided> entries, DepthPlanes& depths) {
  depths.Reset();
  if (entries.empty()) return;
  Tile sum{};
  depths.Widen(std::bit_width(entries.front().code));
  for (std::size_t at = 0; at < entries.size(); ++at) {
    entries[at].kings.XorInto(sum);
    const std::uint64_t next = at + 1 < entries.size() ? entries[at + 1].code : 0;
    depths.Widen(std::bit_width(next));
    for (std::uint64_t digits = entries[at].code ^ next; digits != 0; digits &= digits - 1) {
      Flip(depths[static_cast<std::size_t>(std::countr_zero(digits))], sum);
    }
  }
}

}  // namespace

DepthLog::DepthLog(std::size_t tiles, Metric metric, std::uint64_t memory_bytes,
                   std::filesystem::path scratch_folder, const Progress* progress)
    : tiles_(tiles),
      metric_(metric),
      memory_bytes_(memory_bytes),
      scratch_folder_(std::move(scratch_folder)),
      progress_(progress),
      blocks_(metric == Metric::kResult ? 0 : BlockCount(tiles)) {}

std::vector<std::span<const std::uint64_t>> DepthLog::BlockLog::Recent() const {
  std::vector<std::span<const std::uint64_t>> lists(chunks.begin(), chunks.end());
  if (!lists.empty()) lists.back() = {chunks.back().data(), end};
  return lists;
}

void DepthLog::AddChunk(BlockLog& log) {
  Slabs& slabs = slabs_.local();
  if (slabs.rest.empty()) {
    // Small at first, for small slices and small budgets.
    const bool is_large = slab_bytes_ >= kHugePageBytes / 2 && memory_bytes_ >= 32 * kHugePageBytes;
    if (slabs.in_use == slabs.pages.size())
      slabs.pages.emplace_back(is_large ? kHugePageBytes : kSmallSlabBytes);
    const Pages& slab = slabs.pages[slabs.in_use++];
    slabs.rest = {slab.As<std::uint64_t>(), slab.size() / sizeof(std::uint64_t)};
    slab_bytes_ += slab.size();
  }
  if (!log.chunks.empty()) log.chunks.back() = {log.chunks.back().data(), log.end};
  log.end = log.chunks.emplace_back(slabs.rest.first(kChunkWords)).data();
  log.full = log.end + kChunkWords - PackedTiles::kLongestEntry - kPackingOverrun;
  slabs.rest = slabs.rest.subspan(kChunkWords);
}

absl::Status DepthLog::MoveToDisk() {
  if (file_ == nullptr) {
    MINER_ASSIGN_OR_RETURN(scratch_, File::CreateScratch(scratch_folder_));
    file_ = &*scratch_;
  }
  const bool is_large = slab_bytes_ >= 32 * kHugePageBytes;
  MINER_RETURN_IF_ERROR(
      TryBlocks(blocks_.size(), is_large, [&](std::size_t first, std::size_t last) {
        WordBuffer joined;
        for (BlockLog& log : std::span(blocks_).subspan(first, last - first)) {
          if (log.chunks.empty()) continue;
          MINER_RETURN_IF_ERROR(CheckNotStopped(progress_));
          joined.clear();
          for (const std::span<const std::uint64_t> list : log.Recent()) {
            std::copy(list.begin(), list.end(), joined.Extend(list.size()));
          }
          MINER_ASSIGN_OR_RETURN(log.on_disk.emplace_back(),
                                 AppendFrame(*file_, file_bytes_, std::as_bytes(joined.words())));
          log.chunks.clear();
          log.end = log.full = nullptr;
        }
        return absl::OkStatus();
      }));
  for (Slabs& slabs : slabs_) slabs = {std::move(slabs.pages), 0, {}};
  slab_bytes_ = 0;
  return absl::OkStatus();
}

std::span<const Frame> DepthLog::FramesOf(std::size_t block) const {
  return blocks_.empty() ? std::span<const Frame>() : blocks_[block].on_disk;
}

absl::Status DepthLog::Adopt(std::size_t block, std::vector<Frame> frames) {
  if (frames.empty()) return absl::OkStatus();
  const std::uint64_t end = frames.back().offset + frames.back().size;
  for (std::uint64_t known = file_bytes_;
       known < end && !file_bytes_.compare_exchange_weak(known, end);) {
  }
  blocks_[block].on_disk = std::move(frames);
  WordBuffer checked;
  return ReadFromDisk(block, checked);
}

void DepthLog::Clear() {
  blocks_ = std::vector<BlockLog>(blocks_.size());
  file_bytes_ = 0;
}

absl::Status DepthLog::ReadFromDisk(std::size_t block, WordBuffer& out) const {
  for (const Frame& frame : blocks_[block].on_disk) {
    MINER_RETURN_IF_ERROR(ReadFrame(*file_, frame, out));
  }
  return absl::OkStatus();
}

absl::Status DepthLog::TakeBlock(std::size_t block, WordBuffer& out) const {
  const BlockLog& log = blocks_[block];
  WordBuffer& older = OfThisThread([] { return WordBuffer(); });
  older.clear();
  MINER_RETURN_IF_ERROR(ReadFromDisk(block, older));

  // Sorted by tile and side first, each set of depths can be built in the innermost cache.
  auto& all_entries =
      OfThisThread([] { return std::array<std::vector<Decided>, 2 * kBlockTiles>(); });
  const std::span entries =
      std::span(all_entries).first(2 * (EndOfBlock(block, tiles_) - block * kBlockTiles));
  for (std::vector<Decided>& entry : entries) entry.clear();
  const auto sort = [&](std::uint64_t label, PackedTile kings) {
    entries[label & 0xFF].push_back({label >> 8, kings});
  };
  PackedTiles::ForEachIn(older.words(), sort);
  for (const std::span<const std::uint64_t> list : log.Recent()) {
    for (std::size_t line = 0; line < list.size(); line += 8) __builtin_prefetch(&list[line]);
    PackedTiles::ForEachIn(list, sort);
  }
  DepthPlanes depths;
  for (const std::vector<Decided>& entry : entries) {
    BuildDepths(entry, depths);
    AppendDepths(depths, out);
  }
  return absl::OkStatus();
}

}  // namespace miner
