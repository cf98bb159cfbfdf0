// A block is up to 64 consecutive tiles of a solved slice, in memory and in stored orientation.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "absl/status/status.h"
#include "solver/tiles/block_results.h"
#include "solver/tiles/depth_planes.h"
#include "solver/tiles/packed_tiles.h"
#include "solver/tiles/planes.h"
#include "solver/values/slice.h"

namespace miner {

struct BlockId {
  Slice slice;  // In stored orientation.
  Metric metric;
  std::size_t number;

  bool operator==(const BlockId&) const = default;

  template <typename H>
  friend H AbslHashValue(H state, const BlockId& id) {
    return H::combine(std::move(state), id.slice,
                      4 * id.number + static_cast<std::size_t>(id.metric));
  }
};

// Appends one tile's depths for one side to move: the number of digits, the set of non-zero words
// of each digit, and then those words.
void AppendDepths(const DepthPlanes& depths, WordBuffer& out);

// Tiles are named by their offset in the block.
class Block {
 public:
  // The planes are left for the caller to fill.
  Block(std::size_t tiles, Rules rules, Metric metric);

  [[nodiscard]] std::size_t tiles() const { return results_.tiles(); }
  // With every tile unpacked, and as it was read.
  [[nodiscard]] std::size_t bytes() const;
  [[nodiscard]] std::size_t packed_bytes() const { return bytes() - results_.bytes_to_unpack(); }

  [[nodiscard]] const BlockResults& results() const { return results_; }
  [[nodiscard]] BlockResults& results() { return results_; }
  [[nodiscard]] const Tile& At(std::size_t offset, Plane plane) const {
    return results_.At(offset, plane);
  }
  [[nodiscard]] Tile& At(std::size_t offset, Plane plane) {
    return results_.Writable(offset, plane);
  }

  // Takes what AppendDepths wrote for each tile, White to move and then Black. False if malformed.
  [[nodiscard]] bool SetDepths(std::vector<std::uint64_t> words);

  // The depths as stored: see DepthMask.
  void ReadDepths(std::size_t offset, Color to_move, DepthPlanes& depths) const;

  // The kings must make a legal position.
  [[nodiscard]] Value ValueAt(std::size_t offset, Color to_move, ByColor<Square> kings) const;
  // Of a position that is known to be won or lost.
  [[nodiscard]] Plies DepthAt(std::size_t offset, Color to_move, ByColor<Square> kings,
                              bool is_win) const;

 private:
  [[nodiscard]] const std::uint64_t* DepthsOf(std::size_t offset, Color to_move) const {
    return &depths_[depth_starts_[2 * offset + static_cast<std::size_t>(to_move)]];
  }

  Rules rules_;
  Metric metric_;
  BlockResults results_;
  std::vector<std::uint64_t> depths_;
  std::vector<std::uint32_t> depth_starts_;
};

}  // namespace miner
