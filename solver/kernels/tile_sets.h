// Set operations on tiles that only the solver needs.
#pragma once

#include <cstdint>
#include <span>

#include "solver/values/tile.h"

namespace miner {

inline constexpr Tile kEmptyTile{};

// A row is the eight words of one rank of the White king, and is named by its first word.
[[nodiscard]] constexpr bool HasRow(Bitboard words, std::size_t row) {
  return ((words.bits() >> row) & 0xFF) != 0;
}
[[nodiscard]] constexpr bool HasEveryRow(Bitboard words) {
  return ((words.bits() - Bitboard::File(0).bits()) & ~words.bits() & Bitboard::File(7).bits()) ==
         0;
}

// Late in a solve few words of a tile change. The next four kernels touch only the rows, that is
// the cache lines, that hold the words they are given.

inline void PrefetchRows(const Tile& tile, Bitboard words) {
  if (HasEveryRow(words)) {
#pragma GCC unroll 8
    for (std::size_t row = 0; row < 64; row += 8) __builtin_prefetch(&tile.words[row]);
  } else {
    const std::size_t first = words.First().index();
    // A row that is not wanted fetches the first again: cheaper than a branch.
#pragma GCC unroll 8
    for (std::size_t row = 0; row < 64; row += 8)
      __builtin_prefetch(&tile.words[HasRow(words, row) ? row : first]);
  }
  // GCC takes a function that only prefetches for one that does nothing, and drops the call.
  asm volatile("");
}

// The image of those rows, the others counting as empty. `image` must be another tile.
void TransformRows(const Tile& tile, Bitboard words, Symmetry symmetry, Tile& image);

struct TakenWords {
  Bitboard taken;    // The words that lost a placement.
  Bitboard emptied;  // Those that lost their last.
};

// Moves the placements that are in `wanted` from those rows of `from` to the same rows of `taken`.
TakenWords TakeOut(Tile& from, const Tile& wanted, Bitboard words, Tile& taken);

// Makes `kept` the candidates, within `words`, that are not in `dropped`, and returns its non-zero
// words. A row without any is not written.
Bitboard KeepRest(Tile& kept, const Tile& candidates, const Tile& dropped, Bitboard words);

// A symmetry for each word of a tile, as the sets of words that each reflection applies to.
struct WordTurns {
  Bitboard mirror_files;
  Bitboard mirror_ranks;
  Bitboard transpose;

  [[nodiscard]] bool Any() const { return (mirror_files | mirror_ranks | transpose).Any(); }
  void Set(Square word, Symmetry symmetry) {
    if (symmetry.MirrorsFiles()) mirror_files |= Bitboard::Of(word);
    if (symmetry.MirrorsRanks()) mirror_ranks |= Bitboard::Of(word);
    if (symmetry.Transposes()) transpose |= Bitboard::Of(word);
  }
};

// Turn the squares within each word, which keeps its place; the second by the inverse.
void TurnWords(Tile& tile, const WordTurns& turns);
void TurnWordsBack(Tile& tile, const WordTurns& turns);

// Empties all other words, and returns those that are then not empty.
Bitboard KeepWords(Tile& tile, Bitboard words);

// Makes `rest` what `whole` has and `part` has not, and returns its non-zero words.
Bitboard SetDifference(Tile& rest, const Tile& whole, const Tile& part);

// Copies those words to `out`, and returns their end. It may write a row beyond that.
inline constexpr std::size_t kPackingOverrun = 8;
std::uint64_t* PackWords(const Tile& tile, Bitboard words, std::uint64_t* out);

// Flips in `tile` the bits of words that were packed so.
void FlipPacked(Tile& tile, Bitboard words, const std::uint64_t* packed);

// Flips the bits of `other` in `tile`.
void Flip(Tile& tile, const Tile& other);

// Adds the placements of `tile` that have neither king on `path`.
void AddAvoiding(Tile& sum, const Tile& tile, Bitboard path);

// The squares of the other king in the placements with the king of `color` on `square`.
[[nodiscard]] Bitboard OtherKings(const Tile& tile, Color color, Square square);

// Adds every placement with each king on one of its given squares.
void AddKingsOn(Tile& tile, Bitboard white, Bitboard black);

struct Halves {
  bool inside;
  bool outside;
};

// Divides `whole` by `divider`, and says which halves hold anything.
Halves Divide(const Tile& whole, const Tile& divider, Tile& inside, Tile& outside);

// One placement's number, where each binary digit is a packed tile: `sets` are their sets of words,
// and the words follow each other in `data`.
[[nodiscard]] int ReadPackedNumber(std::span<const std::uint64_t> sets, const std::uint64_t* data,
                                   Square white_king, Square black_king);

// Highway's number for the instruction set that the kernels run with.
[[nodiscard]] std::int64_t VectorTargetOfKernels();

// Compares numbers held one bit a tile, lowest first. Where the number in `offered` is the greater,
// it replaces the one in `kept`.
void KeepGreater(Tile* kept, const Tile* offered, std::size_t bits);

}  // namespace miner
