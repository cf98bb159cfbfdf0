// The positions decided at each ply, written down block by block as a slice is solved. Appending is
// much cheaper than scattering depths over a table, and a log that outgrows memory moves to disk.
#pragma once

#include <filesystem>
#include <memory>
#include <vector>

#include "absl/status/status.h"
#include "solver/packed_tiles.h"
#include "solver/planes.h"
#include "solver/store/file.h"

namespace miner {

// Different blocks may be used by different threads.
class DepthLog {
 public:
  DepthLog(std::size_t tiles, Metric metric, std::uint64_t memory_bytes,
           std::filesystem::path scratch_folder);

  void Add(std::size_t tile, Color to_move, bool is_win, Plies depth, const PackedTile& kings) {
    const auto code = static_cast<std::uint64_t>(depth.count() ^ DepthMask(metric_, is_win));
    if (metric_ == Metric::kResult || code == 0) return;
    const std::size_t entry = 2 * (tile % kBlockTiles) + static_cast<std::size_t>(to_move);
    blocks_[tile / kBlockTiles].recent.Add(code << 8 | entry, kings);
  }

  // Moves the longest lists to disk if the log is over its budget. No thread may be adding.
  absl::Status KeepWithinBudget();

  // Turns one block's entries into the form that Block::SetDepths takes, and forgets them.
  absl::Status TakeBlock(std::size_t block, WordBuffer& out);

 private:
  struct Extent {
    std::uint64_t offset;
    std::size_t words;
  };
  struct alignas(64) BlockLog {
    PackedTiles recent;
    std::vector<Extent> on_disk;
  };

  std::size_t tiles_;
  Metric metric_;
  std::uint64_t memory_bytes_;
  std::filesystem::path scratch_folder_;
  std::vector<BlockLog> blocks_;
  std::optional<File> scratch_;
  std::uint64_t scratch_bytes_ = 0;
};

}  // namespace miner
