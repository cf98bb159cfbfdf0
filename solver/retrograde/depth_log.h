// The positions decided at each ply, written down block by block as a slice is solved. Appending is
// much cheaper than scattering depths over a table, and a log that outgrows memory moves to disk.
#pragma once

#include <atomic>
#include <filesystem>
#include <memory>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "platform/memory/pages.h"
#include "platform/threads/per_thread.h"
#include "solver/store/frame.h"
#include "solver/tiles/depth_planes.h"
#include "solver/tiles/packed_tiles.h"
#include "solver/tiles/planes.h"
#include "solver/tiles/word_list.h"
#include "solver/work/progress.h"
#include "tbb/enumerable_thread_specific.h"

namespace miner {

// Different blocks may be used by different threads, and unless IsShared, any thread may add to
// any.
class DepthLog {
 public:
  DepthLog(std::size_t tiles, Metric metric, std::uint64_t memory_bytes,
           std::filesystem::path scratch_folder, const Progress* progress = nullptr);

  void Add(std::size_t tile, Color to_move, bool is_win, Plies depth, const Tile& kings,
           Bitboard words) {
    if (BlockLog* const log = BeginEntry(tile, to_move, is_win, depth, words))
      log->end = PackWords(kings, words, log->end);
  }
  void Add(ListedWord word, Color to_move, bool is_win, Plies depth) {
    const Bitboard words = Bitboard::Of(word.white_king());
    if (BlockLog* const log = BeginEntry(word.tile(), to_move, is_win, depth, words))
      *log->end++ = word.black_kings;
  }

  // Where there is room, each thread has lists of its own: passing a list from one core's cache to
  // another's costs more than an entry does.
  [[nodiscard]] bool IsShared() const { return !shared_.empty(); }

  // Moves the log to disk if it is over its budget. No thread may be adding.
  absl::Status KeepWithinBudget() {
    return slab_bytes_ <= memory_bytes_ ? absl::OkStatus() : MoveToDisk();
  }
  absl::Status MoveToDisk();

  // For checkpoints: the log goes to a file that outlives the run, and a later run adopts what is
  // there. The file must outlive the log.
  void UseFile(const File& file) { file_ = &file; }
  [[nodiscard]] std::span<const Frame> FramesOf(std::size_t block) const;
  absl::Status Adopt(std::size_t block, std::vector<Frame> frames);
  void Clear();

  // Calls `visit(tile, to_move, depths)` for each tile of a block, White to move and then Black.
  using DepthVisit = absl::FunctionRef<void(std::size_t, Color, const DepthPlanes&)>;
  absl::Status VisitBlock(std::size_t block, DepthVisit visit) const;
  // Turns one block's entries into the form that Block::SetDepths takes.
  absl::Status TakeBlock(std::size_t block, WordBuffer& out) const;

 private:
  // A list grows by chunks, so that nothing is ever copied.
  struct alignas(64) BlockLog {
    std::uint64_t* end = nullptr;
    std::uint64_t* full = nullptr;                 // From here on an entry might not fit.
    std::vector<std::span<std::uint64_t>> chunks;  // The last one's size is not kept up.
  };
  // Each thread cuts chunks from slabs of its own.
  struct Writer {
    std::vector<Pages> slabs;
    std::size_t slabs_in_use = 0;
    std::span<std::uint64_t> rest;
    std::vector<BlockLog> blocks;  // None in a shared log.
  };

  // Null if the depth needs no entry.
  BlockLog* BeginEntry(std::size_t tile, Color to_move, bool is_win, Plies depth, Bitboard words) {
    const auto code = static_cast<std::uint64_t>(depth.count() ^ DepthMask(metric_, is_win));
    if (metric_ == Metric::kResult || code == 0) return nullptr;
    const std::size_t entry = 2 * (tile % kBlockTiles) + static_cast<std::size_t>(to_move);
    BlockLog& log = (IsShared() ? shared_ : OwnWriter().blocks)[tile / kBlockTiles];
    if (log.end >= log.full) AddChunk(log);
    *log.end++ = code << 8 | entry;
    *log.end++ = words.bits();
    __builtin_prefetch(log.end + 16, 1);
    return &log;
  }
  Writer& OwnWriter() {
    auto& latest = OfThisThread([] { return std::pair<std::uint64_t, Writer*>(); });
    if (latest.first != serial_) latest = {serial_, &FindOwnWriter()};
    return *latest.second;
  }
  Writer& FindOwnWriter();
  // The chunks of a block that are in memory.
  [[nodiscard]] std::vector<std::span<const std::uint64_t>> Recent(std::size_t block) const;
  void ForgetRecent(std::size_t block);
  void AddChunk(BlockLog& log);
  absl::Status ReadFromDisk(std::size_t block, WordBuffer& out) const;

  std::size_t tiles_;
  Metric metric_;
  std::uint64_t memory_bytes_;
  std::filesystem::path scratch_folder_;
  const Progress* progress_;                 // Only asked whether to stop.
  std::uint64_t serial_;                     // No other log has it, and it is not zero.
  std::vector<std::vector<Frame>> on_disk_;  // By block.
  std::vector<BlockLog> shared_;
  tbb::enumerable_thread_specific<Writer> writers_;
  std::atomic<std::uint64_t> slab_bytes_ = 0;  // In use.
  std::optional<File> scratch_;
  const File* file_ = nullptr;
  std::atomic<std::uint64_t> file_bytes_ = 0;
};

}  // namespace miner
