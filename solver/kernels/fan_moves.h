// The quiet moves of one kind of man, made in a whole fan of tiles at once.
#pragma once

#include <array>

#include "solver/kernels/tile_sets.h"

namespace miner {

// The squares from which a king can step to one of these.
[[nodiscard]] constexpr Bitboard StepsTo(Bitboard squares) {
  const Bitboard beside = (Bitboard(squares.bits() << 1) & ~Bitboard::File(0)) |
                          (Bitboard(squares.bits() >> 1) & ~Bitboard::File(7));
  const std::uint64_t three = (beside | squares).bits();
  return beside | Bitboard(three << 8 | three >> 8);
}

// The rows that the next fan will need. Fetched a few at a time during the work on this one, they
// keep the memory busy while the processor is.
class FetchQueue {
 public:
  void Add(const Tile& tile, Bitboard words) { entries_[size_++] = {&tile, words}; }

  void Fetch(std::size_t count) {
    for (; count > 0 && next_ < size_; --count, ++next_) {
      PrefetchRows(*entries_[next_].first, entries_[next_].second);
    }
  }
  void FetchRest() {
    Fetch(size_);
    size_ = next_ = 0;
  }

 private:
  std::array<std::pair<const Tile*, Bitboard>, 128> entries_;
  std::size_t size_ = 0;
  std::size_t next_ = 0;
};

// Where there is work in a fan, in its orientation. The tiles here are not tiles of placements:
// they hold, for each square of the moving piece, a set of White king squares.
struct FanWords {
  Tile targets;  // Outside these words the targets are empty, or do not matter.
  Tile asked;
  Bitboard target_squares;  // Those whose set is not empty.
  Bitboard asked_squares;
  Bitboard blocked;  // By the other pieces and the pawns.
};

// Tiles in a column of a plain array would all fall into the same few sets of the cache.
struct SpacedTile {
  Tile tile;
  std::array<std::uint64_t, 8> gap;
};

// By the square of the moving piece.
struct FanMoves {
  Piece mover;     // A king if only the king moves.
  bool with_king;  // Whether the king of that colour moves too.
  std::array<const Tile*, 64> targets;
  std::array<SpacedTile, 64> origins;
  FetchQueue ahead;
};

// Finds, on the asked squares, placements that have a move into the targets: all of them within the
// asked words. Illegal placements may be among them.
void FindOrigins(FanMoves& moves, const FanWords& words);

// Given a set of words for each square, the sets from which a move or a pass may lead into them.
[[nodiscard]] Tile SpreadWords(const Tile& sets, Piece mover, bool with_king);

}  // namespace miner
