#include "solver/tiles/block_results.h"

#include <algorithm>

#include "platform/threads/per_thread.h"
#include "solver/kernels/tile_records.h"
#include "solver/kernels/tile_sets.h"

namespace miner {

std::span<const std::uint8_t> PackResults(const Slice& slice, const TileIndex& index, Rules rules,
                                          std::size_t block, const Workspace& workspace,
                                          std::optional<Color> only_attacker) {
  Records& records = OfThisThread([] {
    return Records(kBlockTiles * Plane::Count(Rules::kFiftyMove) * kLongestRecord + kRecordOverrun);
  });
  const std::size_t end = EndOfBlock(block, index.size());
  std::uint8_t* out = records.data();
  for (std::size_t tile = block * kBlockTiles; tile < end; ++tile) {
    const std::optional<Board> men = index.Men(tile, slice);
    if (!men) {
      out = std::fill_n(out, Plane::Count(rules), kEmptyRecord);
      continue;
    }
    const ByColor<Tile> legal = LegalKingsByTurn(men);
    for (std::size_t number = 0; number < Plane::Count(rules); ++number) {
      const Plane plane = Plane::FromIndex(number);
      if (!plane.IsOf(only_attacker)) {
        *out++ = kEmptyRecord;
        continue;
      }
      const Tile* const tiles = workspace.Results(plane);
      PrefetchRows(tiles[std::min(tile + 2, index.size() - 1)], Bitboard::All());
      out = WriteRecord(tiles[tile], legal[plane.to_move], out);
    }
  }
  return {records.data(), out};
}

bool BlockResults::SetRecords(const Slice& slice, std::size_t block, Records records) {
  slice_ = slice;
  index_ = &TileIndex::For(slice.material);
  first_tile_ = block * kBlockTiles;
  records_ = std::move(records);
  const std::span bytes = std::span(records_).first(records_.size() - kRecordOverrun);
  record_starts_.resize(tiles_ * planes_);
  std::size_t at = 0;
  for (std::size_t number = 0; number < record_starts_.size(); ++number) {
    const std::optional<std::size_t> length = RecordLength(bytes.subspan(at));
    if (!length) return false;
    record_starts_[number] = static_cast<std::uint32_t>(at);
    is_empty_[number] = bytes[at] == kEmptyRecord;
    at += *length;
  }
  return at == bytes.size();
}

Tile& BlockResults::Writable(std::size_t offset, Plane plane) {
  is_unpacked_[NumberOf(offset, plane)] = true;
  return RoomFor(NumberOf(offset, plane));
}

const Tile& BlockResults::Peek(std::size_t offset, Plane plane, Tile& spare) const {
  const std::size_t number = NumberOf(offset, plane);
  if (IsUnpacked(number)) return unpacked_[number];
  Unpack(offset, plane, spare);
  return spare;
}

const Tile& BlockResults::Peek(std::size_t offset, Plane plane, const Tile& legal,
                               Tile& spare) const {
  const std::size_t number = NumberOf(offset, plane);
  if (IsUnpacked(number)) return unpacked_[number];
  ReadRecord(RecordOf(offset, plane), legal, spare);
  return spare;
}

Tile& BlockResults::RoomFor(std::size_t number) const {
  if (unpacked_ == nullptr) {
    // Aligned by hand: glibc does not reuse a freed aligned block for the next one of its size, so
    // a busy cache would outgrow its limit.
    const std::size_t bytes = tiles_ * planes_ * sizeof(Tile);
    std::size_t space = bytes + alignof(Tile);
    room_ = std::make_unique_for_overwrite<std::byte[]>(space);
    void* start = room_.get();
    unpacked_ = static_cast<Tile*>(std::align(alignof(Tile), bytes, start, space));
  }
  return unpacked_[number];
}

Tile BlockResults::Legal(std::size_t offset, Color to_move) const {
  const std::optional<Board> men =
      index_ == nullptr ? std::nullopt : index_->Men(first_tile_ + offset, slice_);
  return men ? LegalKings(*men, to_move) : Tile{};
}

Tile BlockResults::Decided(std::size_t offset, Color to_move, Grade grade) const {
  const Tile legal = Legal(offset, to_move);
  Tile unwon;
  Tile lost;
  ReadRecord(RecordOf(offset, Plane::Unwon(to_move, grade)), legal, unwon);
  ReadRecord(RecordOf(offset, Plane::Lost(to_move, grade)), legal, lost);
  return DecidedKings(legal, unwon, lost);
}

void BlockResults::Unpack(std::size_t offset, Plane plane, Tile& kings) const {
  const std::uint8_t* const record = RecordOf(offset, plane);
  __builtin_prefetch(record);
  ReadRecord(record, Legal(offset, plane.to_move), kings);
}

void BlockResults::UnpackToKeep(std::size_t offset, Plane plane) const {
  const std::size_t number = NumberOf(offset, plane);
  const std::lock_guard lock(unpacking_);
  if (IsUnpacked(number)) return;
  Unpack(offset, plane, RoomFor(number));
  is_unpacked_[number].store(true, std::memory_order_release);
}

}  // namespace miner
