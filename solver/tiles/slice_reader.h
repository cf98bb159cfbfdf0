// Reads a solved slice in the orientation of whoever asks. A reader belongs to one thread, and
// keeps its latest blocks at hand so as to leave the shared cache alone.
#pragma once

#include <array>
#include <memory>

#include "absl/container/inlined_vector.h"
#include "absl/status/statusor.h"
#include "solver/tiles/block.h"
#include "solver/tiles/orientation.h"
#include "solver/tiles/tile_index.h"

namespace miner {

class BlockSource {
 public:
  virtual ~BlockSource() = default;

  // kNotFound if the slice is not solved, or was and has been lost. kOutOfRange if its tiles are to
  // be had only one at a time, as lone tiles. Thread-safe.
  virtual absl::StatusOr<std::shared_ptr<const Block>> Load(const BlockId& id) = 0;
  // For a reader who only peeks at tiles, and so keeps none of them unpacked.
  virtual absl::StatusOr<std::shared_ptr<const Block>> LoadToPeek(const BlockId& id) {
    return Load(id);
  }
};

// A lone tile is a block of one tile, numbered by the squares of its pieces. It needs no TileIndex.
[[nodiscard]] bool IsLoneTile(const BlockId& id);
[[nodiscard]] Board MenOfLoneTile(const BlockId& id);

// One placement of the men in a block. Valid until its reader finds another.
struct StoredTile {
  const Block* block;
  std::size_t offset;
  Orientation orientation;

  // As stored: the caller restores the orientation.
  [[nodiscard]] const Tile& Raw(Plane plane) const {
    plane.to_move = orientation(plane.to_move);
    return block->At(offset, plane);
  }
  [[nodiscard]] Tile Read(Plane plane) const { return orientation.Restore(Raw(plane)); }

  // The kings of a viewer's board, as stored.
  [[nodiscard]] ByColor<Square> KingsOf(const Board& board) const {
    ByColor<Square> kings;
    for (const Color color : kColors) {
      kings[orientation(color)] = orientation.OfSquares()(board.King(color));
    }
    return kings;
  }
};

class SliceReader {
 public:
  // Enough for a whole pawnless slice of four men.
  static constexpr std::size_t kUsuallyHeld = 9;

  // It holds on to at most so many blocks. One that `only_peeks` must not use Raw or Read.
  SliceReader(BlockSource& source, const OrientedSlice& slice, Metric metric,
              std::size_t most_held = kUsuallyHeld, bool only_peeks = false)
      : source_(&source),
        slice_(slice),
        metric_(metric),
        only_peeks_(only_peeks),
        index_(TileIndex::PieceCount(slice.stored.material) > kManyPieces
                   ? nullptr
                   : &TileIndex::For(slice.stored.material)),
        recent_(most_held) {}

  [[nodiscard]] std::size_t most_held() const { return recent_.size(); }

  [[nodiscard]] bool only_peeks() const { return only_peeks_; }

  absl::StatusOr<StoredTile> Find(const Board& board) {
    if (index_ == nullptr && !FindsLargestTable()) return FindLoneTile(board);
    Orientation orientation = slice_.orientation;
    const Location location = index_->Locate(board, orientation);
    orientation.symmetry = orientation.symmetry.Then(location.symmetry);
    const std::size_t number = location.tile / kBlockTiles;
    Recent& recent =
        recent_[number < recent_.size() ? number
                                        : static_cast<std::uint32_t>(number) %
                                              static_cast<std::uint32_t>(recent_.size())];
    if (!recent.block || recent.number != number) {
      const BlockId id{slice_.stored, metric_, number};
      auto block = only_peeks_ ? source_->LoadToPeek(id) : source_->Load(id);
      if (absl::IsOutOfRange(block.status())) {
        index_ = nullptr;
        has_sought_table_ = true;
        return FindLoneTile(board);
      }
      if (!block.ok()) return block.status();
      recent = {number, *std::move(block)};
    }
    return StoredTile{recent.block.get(), location.tile % kBlockTiles, orientation};
  }

 private:
  struct Recent {
    std::size_t number = 0;
    std::shared_ptr<const Block> block;
  };

  // The index of five pieces is built only once it is known that there is a table to go with it.
  bool FindsLargestTable();
  absl::StatusOr<StoredTile> FindLoneTile(const Board& board);

  BlockSource* source_;
  OrientedSlice slice_;
  Metric metric_;
  bool only_peeks_;
  bool has_sought_table_ = false;
  const TileIndex* index_;  // Null for a slice that is read as lone tiles.
  absl::InlinedVector<Recent, kUsuallyHeld> recent_;
  std::shared_ptr<const Block> lone_tile_;
};

}  // namespace miner
