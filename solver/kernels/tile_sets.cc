#include "solver/kernels/tile_sets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solver/kernels/tile_sets.cc"
#include "hwy/foreach_target.h"
#include "solver/kernels/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace miner::HWY_NAMESPACE {

Bitboard OccupiedWords(const Tile& tile) {
  Word words = 0;
  MINER_FOR_VECTORS(word) words |= NonZero(Get(tile, word), word);
  return Bitboard(words);
}

bool AnyBit(const Tile& tile) {
  Vec all = hn::Zero(kTag);
  MINER_FOR_VECTORS(word) all = hn::Or(all, Get(tile, word));
  return NonZero(all, 0) != 0;
}

int CountBits(const Tile& tile) {
  Vec sums = hn::Zero(kTag);
  MINER_FOR_VECTORS(word) sums = hn::Add(sums, hn::PopulationCount(Get(tile, word)));
  return static_cast<int>(hn::GetLane(hn::SumOfLanes(kTag, sums)));
}

void Intersect(Tile& tile, const Tile& other) {
  MINER_FOR_VECTORS(word) Put(hn::And(Get(tile, word), Get(other, word)), tile, word);
}

void Unite(Tile& tile, const Tile& other) {
  MINER_FOR_VECTORS(word) Put(hn::Or(Get(tile, word), Get(other, word)), tile, word);
}

void Subtract(Tile& tile, const Tile& other) {
  MINER_FOR_VECTORS(word) Put(hn::AndNot(Get(other, word), Get(tile, word)), tile, word);
}

Tile Avoiding(const Tile& tile, Bitboard squares) {
  const Vec avoided = Splat(squares);
  Tile rest;
  MINER_FOR_VECTORS(word) {
    Put(hn::IfThenZeroElse(Among(avoided, word), hn::AndNot(avoided, Get(tile, word))), rest, word);
  }
  return rest;
}

Bitboard Column(const Tile& tile, Square black_king) {
  const Vec bit = Splat(Bitboard::Of(black_king));
  Word words = 0;
  MINER_FOR_VECTORS(word) words |= NonZero(hn::And(Get(tile, word), bit), word);
  return Bitboard(words);
}

void AddProduct(Tile& tile, Bitboard white, Bitboard black) {
  const Vec words = Splat(white);
  const Vec bits = Splat(black);
  MINER_FOR_VECTORS(word) {
    Put(hn::Or(Get(tile, word), hn::IfThenElseZero(Among(words, word), bits)), tile, word);
  }
}

Bitboard DifferingWords(const Tile& a, const Tile& b) {
  Word words = 0;
  MINER_FOR_VECTORS(word) words |= NonZero(hn::Xor(Get(a, word), Get(b, word)), word);
  return Bitboard(words);
}

Halves DivideInTwo(const Tile& whole, const Tile& divider, Tile& inside, Tile& outside) {
  Vec any_inside = hn::Zero(kTag);
  Vec any_outside = hn::Zero(kTag);
  MINER_FOR_VECTORS(word) {
    const Vec in = hn::And(Get(whole, word), Get(divider, word));
    const Vec out = hn::Xor(Get(whole, word), in);
    Put(in, inside, word);
    Put(out, outside, word);
    any_inside = hn::Or(any_inside, in);
    any_outside = hn::Or(any_outside, out);
  }
  return {NonZero(any_inside, 0) != 0, NonZero(any_outside, 0) != 0};
}

void Maximise(Tile* kept, const Tile* offered, std::size_t bits) {
  Tile greater{};
  for (std::size_t bit = 0; bit < bits; ++bit) {
    MINER_FOR_VECTORS(word) {
      const Vec offer = Get(offered[bit], word);
      const Vec differs = hn::Xor(offer, Get(kept[bit], word));
      Put(hn::Or(hn::And(differs, offer), hn::AndNot(differs, Get(greater, word))), greater, word);
    }
  }
  for (std::size_t bit = 0; bit < bits; ++bit) {
    MINER_FOR_VECTORS(word) {
      const Vec old = Get(kept[bit], word);
      const Vec change = hn::And(hn::Xor(old, Get(offered[bit], word)), Get(greater, word));
      Put(hn::Xor(old, change), kept[bit], word);
    }
  }
}

}  // namespace miner::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace miner {

HWY_EXPORT(OccupiedWords);
HWY_EXPORT(AnyBit);
HWY_EXPORT(CountBits);
HWY_EXPORT(Intersect);
HWY_EXPORT(Unite);
HWY_EXPORT(Subtract);
HWY_EXPORT(Avoiding);
HWY_EXPORT(Column);
HWY_EXPORT(AddProduct);
HWY_EXPORT(DifferingWords);
HWY_EXPORT(DivideInTwo);
HWY_EXPORT(Maximise);

Tile Tile::WithKingsOn(Bitboard white, Bitboard black) {
  Tile tile{};
  AddKingsOn(tile, white, black);
  return tile;
}

Bitboard Tile::WhiteKings() const { return HWY_DYNAMIC_DISPATCH(OccupiedWords)(*this); }

bool Tile::Any() const { return HWY_DYNAMIC_DISPATCH(AnyBit)(*this); }

int Tile::Count() const { return HWY_DYNAMIC_DISPATCH(CountBits)(*this); }

Tile& Tile::operator&=(const Tile& other) {
  HWY_DYNAMIC_DISPATCH(Intersect)(*this, other);
  return *this;
}

Tile& Tile::operator|=(const Tile& other) {
  HWY_DYNAMIC_DISPATCH(Unite)(*this, other);
  return *this;
}

Tile& Tile::operator-=(const Tile& other) {
  HWY_DYNAMIC_DISPATCH(Subtract)(*this, other);
  return *this;
}

Tile AvoidingSquares(const Tile& tile, Bitboard squares) {
  return HWY_DYNAMIC_DISPATCH(Avoiding)(tile, squares);
}

Bitboard OtherKings(const Tile& tile, Color color, Square square) {
  if (color == Color::kWhite) return tile.BlackKings(square);
  return HWY_DYNAMIC_DISPATCH(Column)(tile, square);
}

void AddKingsOn(Tile& tile, Bitboard white, Bitboard black) {
  HWY_DYNAMIC_DISPATCH(AddProduct)(tile, white, black);
}

Bitboard Differences(const Tile& a, const Tile& b) {
  return HWY_DYNAMIC_DISPATCH(DifferingWords)(a, b);
}

Halves Divide(const Tile& whole, const Tile& divider, Tile& inside, Tile& outside) {
  return HWY_DYNAMIC_DISPATCH(DivideInTwo)(whole, divider, inside, outside);
}

void KeepGreater(Tile* kept, const Tile* offered, std::size_t bits) {
  HWY_DYNAMIC_DISPATCH(Maximise)(kept, offered, bits);
}

}  // namespace miner
#endif
