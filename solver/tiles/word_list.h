// Late in a solve a ply decides less than one word of each tile. Such words are kept in a list.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <span>

#include "solver/values/tile.h"

namespace miner {

// Some placements of one word of a plane. Uninitialised, as a tile is.
struct ListedWord {
  std::uint64_t place;  // The tile's number, and in the lowest six bits the White king's square.
  std::uint64_t black_kings;

  [[nodiscard]] static ListedWord At(std::size_t tile, Square white_king, Bitboard black_kings) {
    return {tile * 64 + white_king.index(), black_kings.bits()};
  }
  [[nodiscard]] std::size_t tile() const { return place / 64; }
  [[nodiscard]] Square white_king() const { return Square::FromIndex(place % 64); }
  [[nodiscard]] Bitboard kings() const { return Bitboard(black_kings); }
  [[nodiscard]] std::uint64_t& In(Tile* plane) const {
    return reinterpret_cast<std::uint64_t*>(plane)[place];
  }
};

// In no order, and a word may be there several times, with other placements.
class WordList {
 public:
  void UseRoom(std::span<ListedWord> room) {
    room_ = room;
    Clear();
  }

  // Thread-safe. False if they do not all fit, and then none is added.
  [[nodiscard]] bool TryAdd(std::span<const ListedWord> words) {
    std::size_t start = size_.load(std::memory_order_relaxed);
    do {
      if (words.size() > room_.size() - start) return false;
    } while (!size_.compare_exchange_weak(start, start + words.size(), std::memory_order_relaxed));
    std::copy(words.begin(), words.end(), room_.data() + start);
    return true;
  }
  void Clear() { size_ = 0; }

  [[nodiscard]] std::span<const ListedWord> words() const { return room_.first(size_); }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] std::size_t capacity() const { return room_.size(); }

 private:
  std::span<ListedWord> room_;
  alignas(64) std::atomic<std::size_t> size_ = 0;
};

}  // namespace miner
