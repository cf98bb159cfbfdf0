// The planes of results of a block's tiles. Read from a file, they stay in their stored form, and a
// tile is unpacked when it is first asked for.
#pragma once

#include <array>
#include <atomic>
#include <bitset>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "solver/kernels/tile_sets.h"
#include "solver/tiles/planes.h"
#include "solver/tiles/tile_index.h"
#include "solver/tiles/workspace.h"
#include "solver/values/slice.h"

namespace miner {

// A record for each plane of each tile, followed by kRecordOverrun spare bytes.
using Records = std::vector<std::uint8_t>;

// Returns the records, without the spare bytes; they are valid until this thread's next call.
[[nodiscard]] std::span<const std::uint8_t> PackResults(
    const Slice& slice, const TileIndex& index, Rules rules, std::size_t block,
    const Workspace& workspace, std::optional<Color> only_attacker = std::nullopt);

// The placements that are won or lost.
[[nodiscard]] inline Tile DecidedKings(const Tile& legal, const Tile& unwon, const Tile& lost) {
  return legal - (unwon - lost);
}

// Thread-safe once filled. Tiles are named by their offset in the block.
class BlockResults {
 public:
  BlockResults(std::size_t tiles, Rules rules) : tiles_(tiles), planes_(Plane::Count(rules)) {}

  // Either gives all the tiles, or the caller writes each one. False if the records are malformed.
  [[nodiscard]] bool SetRecords(const Slice& slice, std::size_t block, Records records);
  [[nodiscard]] Tile& Writable(std::size_t offset, Plane plane);

  [[nodiscard]] const Tile& At(std::size_t offset, Plane plane) const {
    const std::size_t number = NumberOf(offset, plane);
    if (!IsUnpacked(number)) UnpackToKeep(offset, plane);
    return unpacked_[number];
  }
  [[nodiscard]] bool IsKnownEmpty(std::size_t offset, Plane plane) const {
    return is_empty_[NumberOf(offset, plane)];
  }
  // For a tile that will not be wanted again: unpacks it into `spare`, if at all.
  [[nodiscard]] const Tile& Peek(std::size_t offset, Plane plane, Tile& spare) const;
  // The same, given the legal placements. Fewer will do, if only those are wanted.
  [[nodiscard]] const Tile& Peek(std::size_t offset, Plane plane, const Tile& legal,
                                 Tile& spare) const;
  // Of a tile that At has given, and a block that is read in order: fetches a later one's rows.
  void FetchAhead(std::size_t offset, Plane plane, Bitboard words) const {
    PrefetchRows(unpacked_[NumberOf(std::min(offset + 2, tiles_ - 1), plane)], words);
  }
  // Nothing in a block without records, of which every tile is unpacked.
  [[nodiscard]] Tile Legal(std::size_t offset, Color to_move) const;
  // DecidedKings, from the records. It keeps nothing unpacked.
  [[nodiscard]] Tile Decided(std::size_t offset, Color to_move, Grade grade) const;

  [[nodiscard]] std::size_t tiles() const { return tiles_; }
  // With every tile unpacked.
  [[nodiscard]] std::size_t bytes() const {
    return tiles_ * planes_ * (sizeof(Tile) + sizeof(std::uint32_t)) + records_.size();
  }
  [[nodiscard]] std::size_t bytes_to_unpack() const {
    return records_.empty() ? 0 : tiles_ * planes_ * sizeof(Tile);
  }

 private:
  static constexpr std::size_t kMostTiles = kBlockTiles * Plane::Count(Rules::kFiftyMove);

  [[nodiscard]] std::size_t NumberOf(std::size_t offset, Plane plane) const {
    return offset * planes_ + plane.index();
  }
  [[nodiscard]] bool IsUnpacked(std::size_t number) const {
    return is_unpacked_[number].load(std::memory_order_acquire);
  }
  Tile& RoomFor(std::size_t number) const;
  [[nodiscard]] const std::uint8_t* RecordOf(std::size_t offset, Plane plane) const {
    return &records_[record_starts_[NumberOf(offset, plane)]];
  }
  void Unpack(std::size_t offset, Plane plane, Tile& kings) const;
  void UnpackToKeep(std::size_t offset, Plane plane) const;

  std::size_t tiles_;
  std::size_t planes_;
  Slice slice_;
  const TileIndex* index_ = nullptr;
  std::size_t first_tile_ = 0;
  Records records_;
  std::vector<std::uint32_t> record_starts_;
  std::bitset<kMostTiles> is_empty_;

  mutable std::mutex unpacking_;
  mutable std::unique_ptr<std::byte[]> room_;
  mutable Tile* unpacked_ = nullptr;
  mutable std::array<std::atomic<bool>, kMostTiles> is_unpacked_ = {};
};

}  // namespace miner
