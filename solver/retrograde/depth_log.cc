#include "solver/retrograde/depth_log.h"

#include <algorithm>
#include <bit>

#include "platform/status.h"
#include "platform/threads/per_thread.h"
#include "platform/threads/threads.h"
#include "solver/kernels/tile_sets.h"
#include "solver/tiles/block.h"
#include "solver/tiles/for_blocks.h"

namespace miner {
namespace {

constexpr std::size_t kChunkWords = 1024;
constexpr std::size_t kSmallSlabBytes = 8 * kChunkWords * sizeof(std::uint64_t);
constexpr std::uint64_t kMostOpenChunkBytes = std::uint64_t{256} << 20;

std::atomic<std::uint64_t> last_log_serial = 0;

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
      serial_(++last_log_serial),
      on_disk_(metric == Metric::kResult ? 0 : BlockCount(tiles)) {
  const std::uint64_t open_bytes =
      on_disk_.size() * ThreadCount() * kChunkWords * sizeof(std::uint64_t);
  if (open_bytes > std::min(kMostOpenChunkBytes, memory_bytes / 8)) shared_.resize(on_disk_.size());
}

DepthLog::Writer& DepthLog::FindOwnWriter() {
  Writer& writer = writers_.local();
  if (!IsShared()) writer.blocks.resize(on_disk_.size());
  return writer;
}

std::vector<std::span<const std::uint64_t>> DepthLog::Recent(std::size_t block) const {
  std::vector<std::span<const std::uint64_t>> lists;
  const auto add = [&](const std::vector<BlockLog>& blocks) {
    if (blocks.empty() || blocks[block].chunks.empty()) return;
    const BlockLog& log = blocks[block];
    lists.insert(lists.end(), log.chunks.begin(), log.chunks.end() - 1);
    lists.emplace_back(log.chunks.back().data(), log.end);
  };
  add(shared_);
  for (const Writer& writer : writers_) add(writer.blocks);
  return lists;
}

void DepthLog::ForgetRecent(std::size_t block) {
  if (IsShared()) shared_[block] = {};
  for (Writer& writer : writers_) {
    if (!writer.blocks.empty()) writer.blocks[block] = {};
  }
}

void DepthLog::AddChunk(BlockLog& log) {
  Writer& writer = OwnWriter();
  if (writer.rest.empty()) {
    // Small at first, for small slices and small budgets.
    const bool is_large = slab_bytes_ >= kHugePageBytes / 2 && memory_bytes_ >= 32 * kHugePageBytes;
    if (writer.slabs_in_use == writer.slabs.size())
      writer.slabs.emplace_back(is_large ? kHugePageBytes : kSmallSlabBytes);
    const Pages& slab = writer.slabs[writer.slabs_in_use++];
    writer.rest = {slab.As<std::uint64_t>(), slab.size() / sizeof(std::uint64_t)};
    slab_bytes_ += slab.size();
  }
  if (!log.chunks.empty()) log.chunks.back() = {log.chunks.back().data(), log.end};
  log.end = log.chunks.emplace_back(writer.rest.first(kChunkWords)).data();
  log.full = log.end + kChunkWords - PackedTiles::kLongestEntry - kPackingOverrun;
  writer.rest = writer.rest.subspan(kChunkWords);
}

absl::Status DepthLog::MoveToDisk() {
  if (file_ == nullptr) {
    MINER_ASSIGN_OR_RETURN(scratch_, File::CreateScratch(scratch_folder_));
    file_ = &*scratch_;
  }
  const bool is_large = slab_bytes_ >= 32 * kHugePageBytes;
  MINER_RETURN_IF_ERROR(
      TryBlocks(on_disk_.size(), is_large, [&](std::size_t first, std::size_t last) {
        WordBuffer joined;
        for (std::size_t block = first; block < last; ++block) {
          joined.clear();
          for (const std::span<const std::uint64_t> list : Recent(block)) {
            std::copy(list.begin(), list.end(), joined.Extend(list.size()));
          }
          if (joined.empty()) continue;
          MINER_RETURN_IF_ERROR(CheckNotStopped(progress_));
          MINER_ASSIGN_OR_RETURN(on_disk_[block].emplace_back(),
                                 AppendFrame(*file_, file_bytes_, std::as_bytes(joined.words())));
          ForgetRecent(block);
        }
        return absl::OkStatus();
      }));
  for (Writer& writer : writers_) {
    writer.slabs_in_use = 0;
    writer.rest = {};
  }
  slab_bytes_ = 0;
  return absl::OkStatus();
}

std::span<const Frame> DepthLog::FramesOf(std::size_t block) const {
  return on_disk_.empty() ? std::span<const Frame>() : on_disk_[block];
}

absl::Status DepthLog::Adopt(std::size_t block, std::vector<Frame> frames) {
  if (frames.empty()) return absl::OkStatus();
  const std::uint64_t end = frames.back().offset + frames.back().size;
  for (std::uint64_t known = file_bytes_;
       known < end && !file_bytes_.compare_exchange_weak(known, end);) {
  }
  on_disk_[block] = std::move(frames);
  WordBuffer checked;
  return ReadFromDisk(block, checked);
}

void DepthLog::Clear() {
  for (std::size_t block = 0; block < on_disk_.size(); ++block) {
    on_disk_[block].clear();
    ForgetRecent(block);
  }
  file_bytes_ = 0;
}

absl::Status DepthLog::ReadFromDisk(std::size_t block, WordBuffer& out) const {
  for (const Frame& frame : on_disk_[block]) {
    MINER_RETURN_IF_ERROR(ReadFrame(*file_, frame, out));
  }
  return absl::OkStatus();
}

absl::Status DepthLog::VisitBlock(std::size_t block, DepthVisit visit) const {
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
  for (const std::span<const std::uint64_t> list : Recent(block)) {
    for (std::size_t line = 0; line < list.size(); line += 8) __builtin_prefetch(&list[line]);
    PackedTiles::ForEachIn(list, sort);
  }
  DepthPlanes depths;
  for (std::size_t entry = 0; entry < entries.size(); ++entry) {
    BuildDepths(entries[entry], depths);
    visit(block * kBlockTiles + entry / 2, kColors[entry % 2], depths);
  }
  return absl::OkStatus();
}

absl::Status DepthLog::TakeBlock(std::size_t block, WordBuffer& out) const {
  return VisitBlock(
      block, [&out](std::size_t, Color, const DepthPlanes& depths) { AppendDepths(depths, out); });
}

}  // namespace miner
