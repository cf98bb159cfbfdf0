// What the kernel files share, compiled once for each instruction set. A row is the eight words of
// one rank of the White king: one cache line, and a whole number of vectors.

#if defined(MINER_SOLVER_KERNELS_VECTORS_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef MINER_SOLVER_KERNELS_VECTORS_INL_H_
#undef MINER_SOLVER_KERNELS_VECTORS_INL_H_
#else
#define MINER_SOLVER_KERNELS_VECTORS_INL_H_
#endif

#include <array>
#include <bit>
#include <cstdint>

#include "hwy/highway.h"
#include "solver/values/tile.h"

HWY_BEFORE_NAMESPACE();
namespace miner::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Word = std::uint64_t;
using Tag = hn::CappedTag<Word, 8>;
// Not for std::array, whose constructor would lack the instruction set that a NEON vector's needs.
using Vec = hn::Vec<Tag>;

inline constexpr Tag kTag;
inline constexpr std::size_t kLanes = hn::MaxLanes(Tag());

// Word n holds just bit n.
inline constexpr Tile kOwnBit = [] {
  Tile tile{};
  for (std::size_t word = 0; word < 64; ++word) tile.words[word] = Word{1} << word;
  return tile;
}();

// Tiles are aligned, but the kernels must not rely on it: GCC 12 can misalign the temporary that
// receives a returned one.
HWY_INLINE Vec Get(const Tile& tile, std::size_t word) {
  return hn::LoadU(kTag, &tile.words[word]);
}
HWY_INLINE void Put(Vec value, Tile& tile, std::size_t word) {
  hn::StoreU(value, kTag, &tile.words[word]);
}
HWY_INLINE Vec Splat(Bitboard squares) { return hn::Set(kTag, squares.bits()); }

// The lanes, from `word` on, whose White king is among the splatted squares.
HWY_INLINE auto Among(Vec squares, std::size_t word) {
  return hn::TestBit(squares, Get(kOwnBit, word));
}

// The White king's squares of the lanes that are zero, and of those that are not.
HWY_INLINE Word Zero(Vec value, std::size_t word) {
  std::array<std::uint8_t, 8> bits;
  hn::StoreMaskBits(kTag, hn::Eq(value, hn::Zero(kTag)), bits.data());
  return Word{bits[0]} << word;
}
HWY_INLINE Word NonZero(Vec value, std::size_t word) {
  return (Zero(value, 0) ^ ((Word{1} << kLanes) - 1)) << word;
}

// Collects the words that are not zero, a vector at a time. Quicker than NonZero for many vectors.
HWY_INLINE Vec WithNonZero(Vec words, Vec value, std::size_t word) {
  return hn::Or(words, hn::IfThenZeroElse(hn::Eq(value, hn::Zero(kTag)), Get(kOwnBit, word)));
}
HWY_INLINE Bitboard Collected(Vec words) {
  return Bitboard(hn::GetLane(hn::SumOfLanes(kTag, words)));
}

}  // namespace miner::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

// Run a statement at the start of each vector of a tile, each vector of a row, or each row that
// holds any of some squares. These are macros because a lambda would not inherit the instruction
// set.
#ifndef MINER_FOR_VECTORS
// NOLINTBEGIN(bugprone-macro-parentheses)
#define MINER_FOR_VECTORS(word) \
  _Pragma("GCC unroll 16") for (std::size_t word = 0; word < 64; word += kLanes)
#define MINER_FOR_LANES(lane) \
  _Pragma("GCC unroll 8") for (std::size_t lane = 0; lane < 8; lane += kLanes)
#define MINER_FOR_ROWS(row, squares)                                              \
  for (Word rest = (squares).bits(), row = 0;                                     \
       rest != 0 && (row = static_cast<Word>(std::countr_zero(rest)) & 56, true); \
       rest &= ~(Word{0xFF} << row))
// NOLINTEND(bugprone-macro-parentheses)
#endif

#endif
