// The positions decided at each ply, written down block by block as a slice is solved. Appending is
// much cheaper than scattering depths over a table, and a log that outgrows memory moves to disk.
#pragma once

#include <atomic>
#include <filesystem>
#include <memory>
#include <vector>

#include "absl/status/status.h"
#include "platform/pages.h"
#include "solver/progress.h"
#include "solver/store/frame.h"
#include "solver/tiles/packed_tiles.h"
#include "solver/tiles/planes.h"
#include "tbb/enumerable_thread_specific.h"

namespace miner {

// Different blocks may be used by different threads.
class DepthLog {
 public:
  DepthLog(std::size_t tiles, Metric metric, std::uint64_t memory_bytes,
           std::filesystem::path scratch_folder, const Progress* progress = nullptr);

  void Add(std::size_t tile, Color to_move, bool is_win, Plies depth, const Tile& kings,
           Bitboard words) {
    const auto code = static_cast<std::uint64_t>(depth.count() ^ DepthMask(metric_, is_win));
    if (metric_ == Metric::kResult || code == 0) return;
    const std::size_t entry = 2 * (tile % kBlockTiles) + static_cast<std::size_t>(to_move);
    BlockLog& log = blocks_[tile / kBlockTiles];
    if (log.end >= log.full) AddChunk(log);
    log.end[0] = code << 8 | entry;
    log.end[1] = words.bits();
    log.end = PackWords(kings, words, log.end + 2);
    __builtin_prefetch(log.end + 8, 1);
  }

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

  // Turns one block's entries into the form that Block::SetDepths takes.
  absl::Status TakeBlock(std::size_t block, WordBuffer& out) const;

 private:
  // A list grows by chunks, so that nothing is ever copied.
  struct alignas(64) BlockLog {
    std::uint64_t* end = nullptr;
    std::uint64_t* full = nullptr;                 // From here on an entry might not fit.
    std::vector<std::span<std::uint64_t>> chunks;  // The last one's size is not kept up.
    std::vector<Frame> on_disk;

    [[nodiscard]] std::vector<std::span<const std::uint64_t>> Recent() const;
  };
  // Each thread cuts chunks from slabs of its own.
  struct Slabs {
    std::vector<Pages> pages;
    std::size_t in_use = 0;
    std::span<std::uint64_t> rest;
  };

  void AddChunk(BlockLog& log);
  absl::Status ReadFromDisk(std::size_t block, WordBuffer& out) const;

  std::size_t tiles_;
  Metric metric_;
  std::uint64_t memory_bytes_;
  std::filesystem::path scratch_folder_;
  const Progress* progress_;  // Only asked whether to stop.
  std::vector<BlockLog> blocks_;
  tbb::enumerable_thread_specific<Slabs> slabs_;
  std::atomic<std::uint64_t> slab_bytes_ = 0;  // In use.
  std::optional<File> scratch_;
  const File* file_ = nullptr;
  std::atomic<std::uint64_t> file_bytes_ = 0;
};

}  // namespace miner
