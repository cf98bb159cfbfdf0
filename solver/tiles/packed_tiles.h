// Most tiles of a ply are nearly empty. Packed, a tile is the set of its non-zero words and then
// just those words.
#pragma once

#include <cstdint>
#include <cstring>
#include <memory>
#include <span>
#include <utility>

#include "solver/kernels/tile_sets.h"
#include "solver/values/tile.h"

namespace miner {

// A growing array of words that, unlike a vector, does not zero what is about to be written.
class WordBuffer {
 public:
  [[nodiscard]] std::span<const std::uint64_t> words() const { return {data_.get(), size_}; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  void clear() { size_ = 0; }

  // Room for `count` more words, which the caller must write.
  std::uint64_t* Extend(std::size_t count) {
    if (size_ + count > capacity_) Grow(count);
    return data_.get() + std::exchange(size_, size_ + count);
  }
  void Append(std::uint64_t word) { *Extend(1) = word; }

  // Appends those words of a tile that are in `words`.
  void AppendWords(const Tile& tile, Bitboard words) {
    std::uint64_t* const end = PackWords(tile, words, Extend(tile.words.size() + kPackingOverrun));
    size_ = static_cast<std::size_t>(end - data_.get());
  }

 private:
  void Grow(std::size_t count) {
    capacity_ = size_ + size_ / 2 + count + 64;
    auto larger = std::make_unique_for_overwrite<std::uint64_t[]>(capacity_);
    if (size_ > 0) std::memcpy(larger.get(), data_.get(), size_ * sizeof(std::uint64_t));
    data_ = std::move(larger);
  }

  std::unique_ptr<std::uint64_t[]> data_;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

struct PackedTile {
  Bitboard words;
  const std::uint64_t* data;

  // Flips the packed bits in `tile`.
  void XorInto(Tile& tile) const { FlipPacked(tile, words, data); }
  [[nodiscard]] Tile Unpacked() const {
    Tile tile{};
    XorInto(tile);
    return tile;
  }
};

// A list of packed tiles, each under a label.
class PackedTiles {
 public:
  PackedTiles() = default;
  explicit PackedTiles(WordBuffer list) : buffer_(std::move(list)) {}

  [[nodiscard]] bool empty() const { return buffer_.empty(); }
  [[nodiscard]] std::span<const std::uint64_t> words() const { return buffer_.words(); }
  void clear() { buffer_.clear(); }

  // Takes the given words of the tile.
  void Add(std::uint64_t label, const Tile& tile, Bitboard words) {
    Write(label, tile, words, buffer_.Extend(2 + static_cast<std::size_t>(words.Count())));
  }

  // The same into a list kept elsewhere. Returns its new end.
  static constexpr std::size_t kLongestEntry = 2 + 64;
  static std::uint64_t* Write(std::uint64_t label, const Tile& tile, Bitboard words,
                              std::uint64_t* out) {
    *out++ = label;
    *out++ = words.bits();
    for (const Square king : words) *out++ = tile.words[king.index()];
    return out;
  }

  // Calls `visit(label, PackedTile)` for each tile in the words of such a list.
  template <typename Visit>
  static void ForEachIn(std::span<const std::uint64_t> list, Visit visit) {
    for (std::size_t at = 0; at < list.size();) {
      const PackedTile packed{Bitboard(list[at + 1]), &list[at + 1] + 1};
      visit(list[at], packed);
      at += 2 + static_cast<std::size_t>(packed.words.Count());
    }
  }
  template <typename Visit>
  void ForEach(Visit visit) const {
    ForEachIn(words(), visit);
  }

 private:
  WordBuffer buffer_;
};

}  // namespace miner
