// Symmetries of tiles. Each moves the bits within every word, for the Black king, and the words
// within the tile, for the White king.

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solver/kernels/tile_symmetry.cc"
#include "hwy/foreach_target.h"
#include "solver/kernels/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace miner::HWY_NAMESPACE {

// Exchanges each bit of `mask` with the bit `kDistance` above it.
template <int kDistance>
HWY_INLINE Vec ExchangeBits(Vec bits, Word mask) {
  const Vec differing =
      hn::And(hn::Xor(bits, hn::ShiftRight<kDistance>(bits)), hn::Set(kTag, mask));
  return hn::Xor(hn::Xor(bits, differing), hn::ShiftLeft<kDistance>(differing));
}

#if HWY_TARGET == HWY_SCALAR

HWY_INLINE Vec Reflect(Vec bits, Symmetry symmetry) {
  return Splat(symmetry(Bitboard(hn::GetLane(bits))));
}
HWY_INLINE Vec MirrorFiles(Vec bits) { return Reflect(bits, Symmetry::MirrorFiles()); }
HWY_INLINE Vec MirrorRanks(Vec bits) { return Reflect(bits, Symmetry::MirrorRanks()); }

#else

using Bytes = hn::Repartition<std::uint8_t, Tag>;
using ByteTable = std::array<std::uint8_t, 16>;

HWY_INLINE Vec MirrorFiles(Vec bits) {
  alignas(16) static constexpr ByteTable kReversed = {0, 8, 4, 12, 2, 10, 6, 14,
                                                      1, 9, 5, 13, 3, 11, 7, 15};
  const auto table = hn::LoadDup128(Bytes(), kReversed.data());
  const Vec nibbles = hn::Set(kTag, 0x0F0F0F0F0F0F0F0F);
  const auto low = hn::BitCast(Bytes(), hn::And(bits, nibbles));
  const auto high = hn::BitCast(Bytes(), hn::And(hn::ShiftRight<4>(bits), nibbles));
  return hn::Or(hn::ShiftLeft<4>(hn::BitCast(kTag, hn::TableLookupBytes(table, low))),
                hn::BitCast(kTag, hn::TableLookupBytes(table, high)));
}

HWY_INLINE Vec MirrorRanks(Vec bits) {
  alignas(16) static constexpr ByteTable kOrder = {7,  6,  5,  4,  3,  2,  1, 0,
                                                   15, 14, 13, 12, 11, 10, 9, 8};
  return hn::BitCast(kTag, hn::TableLookupBytes(hn::BitCast(Bytes(), bits),
                                                hn::LoadDup128(Bytes(), kOrder.data())));
}

#endif

HWY_INLINE Vec TransposeSquares(Vec bits) {
  bits = ExchangeBits<7>(bits, 0x00AA00AA00AA00AA);
  bits = ExchangeBits<14>(bits, 0x0000CCCC0000CCCC);
  return ExchangeBits<28>(bits, 0x00000000F0F0F0F0);
}

Tile Transform(const Tile& tile, Symmetry symmetry) {
  const std::size_t moved =
      (symmetry.MirrorsFiles() ? 8 - kLanes : 0) | (symmetry.MirrorsRanks() ? 56U : 0U);
  Tile image;
  for (std::size_t word = 0; word < 64; word += kLanes) {
    Vec bits = Get(tile, word);
    if (symmetry.MirrorsFiles()) bits = hn::Reverse(kTag, MirrorFiles(bits));
    if (symmetry.MirrorsRanks()) bits = MirrorRanks(bits);
    if (symmetry.Transposes()) bits = TransposeSquares(bits);
    Put(bits, image, word ^ moved);
  }
  if (symmetry.Transposes()) {
#pragma GCC unroll 8
    for (std::size_t rank = 1; rank < 8; ++rank) {
#pragma GCC unroll 8
      for (std::size_t file = 0; file < rank; ++file) {
        std::swap(image.words[8 * rank + file], image.words[8 * file + rank]);
      }
    }
  }
  return image;
}

// One round of a 64 x 64 bit transposition: exchanges the off-diagonal squares of one size.
template <int kSize>
HWY_INLINE void ExchangeSquares(Tile& tile, Word mask) {
  constexpr auto kStep = static_cast<std::size_t>(kSize);
  const hn::CappedTag<Word, std::min(kStep, kLanes)> tag;
  for (std::size_t start = 0; start < 64; start += 2 * kStep) {
    for (std::size_t word = start; word < start + kStep; word += hn::MaxLanes(tag)) {
      const auto upper = hn::Load(tag, &tile.words[word]);
      const auto lower = hn::Load(tag, &tile.words[word + kStep]);
      const auto differing =
          hn::And(hn::Xor(hn::ShiftRight<kSize>(upper), lower), hn::Set(tag, mask));
      hn::Store(hn::Xor(upper, hn::ShiftLeft<kSize>(differing)), tag, &tile.words[word]);
      hn::Store(hn::Xor(lower, differing), tag, &tile.words[word + kStep]);
    }
  }
}

Tile ExchangeKings(const Tile& tile) {
  Tile image = Transform(tile, Symmetry::MirrorRanks());
  ExchangeSquares<32>(image, 0x00000000FFFFFFFF);
  ExchangeSquares<16>(image, 0x0000FFFF0000FFFF);
  ExchangeSquares<8>(image, 0x00FF00FF00FF00FF);
  ExchangeSquares<4>(image, 0x0F0F0F0F0F0F0F0F);
  ExchangeSquares<2>(image, 0x3333333333333333);
  ExchangeSquares<1>(image, 0x5555555555555555);
  return image;
}

}  // namespace miner::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace miner {

HWY_EXPORT(Transform);
HWY_EXPORT(ExchangeKings);

Tile Transformed(const Tile& tile, Symmetry symmetry) {
  return HWY_DYNAMIC_DISPATCH(Transform)(tile, symmetry);
}

Tile SwapColors(const Tile& tile) { return HWY_DYNAMIC_DISPATCH(ExchangeKings)(tile); }

}  // namespace miner
#endif
