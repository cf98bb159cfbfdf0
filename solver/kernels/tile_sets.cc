#include "solver/kernels/tile_sets.h"

#include "solver/kernels/byte_orders.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solver/kernels/tile_sets.cc"
#include "solver/kernels/each_target-inl.h"
#include "solver/kernels/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace miner::HWY_NAMESPACE {

std::int64_t OwnTarget() { return HWY_TARGET; }

Bitboard OccupiedWords(const Tile& tile) {
  Vec words = hn::Zero(kTag);
  MINER_FOR_VECTORS(word) words = WithNonZero(words, Get(tile, word), word);
  return Collected(words);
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

void Intersect(Tile& both, const Tile& a, const Tile& b) {
  MINER_FOR_VECTORS(word) Put(hn::And(Get(a, word), Get(b, word)), both, word);
}

void Unite(Tile& either, const Tile& a, const Tile& b) {
  MINER_FOR_VECTORS(word) Put(hn::Or(Get(a, word), Get(b, word)), either, word);
}

void Subtract(Tile& rest, const Tile& a, const Tile& b) {
  MINER_FOR_VECTORS(word) Put(hn::AndNot(Get(b, word), Get(a, word)), rest, word);
}

void FlipBits(Tile& tile, const Tile& other) {
  MINER_FOR_VECTORS(word) Put(hn::Xor(Get(other, word), Get(tile, word)), tile, word);
}

void CountAgain(std::span<Tile> more_than, const Tile& tile) {
  for (std::size_t word = 0; word < 64; word += kLanes) {
    Vec raised = Get(tile, word);
    for (Tile& counted : more_than) {
      const Vec before = Get(counted, word);
      Put(hn::Or(before, raised), counted, word);
      raised = hn::And(raised, before);
    }
  }
}

Bitboard RestrictWords(Tile& tile, Bitboard words) {
  const Vec kept = Splat(words);
  MINER_FOR_VECTORS(word) Put(hn::IfThenElseZero(Among(kept, word), Get(tile, word)), tile, word);
  return OccupiedWords(tile);
}

void UniteAvoiding(Tile& sum, const Tile& tile, Bitboard squares) {
  const Vec avoided = Splat(squares);
  MINER_FOR_VECTORS(word) {
    const Vec rest = hn::IfThenZeroElse(Among(avoided, word), hn::AndNot(avoided, Get(tile, word)));
    Put(hn::Or(Get(sum, word), rest), sum, word);
  }
}

Bitboard Difference(Tile& rest, const Tile& whole, const Tile& part) {
  Vec words = hn::Zero(kTag);
  MINER_FOR_VECTORS(word) {
    const Vec left = hn::AndNot(Get(part, word), Get(whole, word));
    Put(left, rest, word);
    words = WithNonZero(words, left, word);
  }
  return Collected(words);
}

TakenWords Take(Tile& from, const Tile& wanted, Bitboard words, Tile& taken) {
  Vec changed = hn::Zero(kTag);
  Vec left = hn::Zero(kTag);
  MINER_FOR_ROWS(row, words) MINER_FOR_LANES(lane) {
    const Vec all = Get(from, row + lane);
    const Vec part = hn::And(all, Get(wanted, row + lane));
    Put(part, taken, row + lane);
    Put(hn::Xor(all, part), from, row + lane);
    changed = WithNonZero(changed, part, row + lane);
    left = WithNonZero(left, hn::Xor(all, part), row + lane);
  }
  return {Collected(changed), Collected(hn::AndNot(left, changed))};
}

// An empty row is written to a spare tile: that spares the memory without a branch.
Bitboard Keep(Tile& kept, const Tile& candidates, const Tile& dropped, Bitboard words) {
  Tile spare;
  const std::array<Tile*, 2> targets = {&spare, &kept};
  const Vec asked = Splat(words);
  Word left = 0;
  MINER_FOR_ROWS(row, words) {
    Vec rests[8 / kLanes];
    Word row_left = 0xFF;
    MINER_FOR_LANES(lane) {
      rests[lane / kLanes] =
          hn::IfThenElseZero(Among(asked, row + lane),
                             hn::AndNot(Get(dropped, row + lane), Get(candidates, row + lane)));
      row_left ^= Zero(rests[lane / kLanes], lane);
    }
    Tile& target = *targets[row_left != 0 ? 1 : 0];
    MINER_FOR_LANES(lane) Put(rests[lane / kLanes], target, row + lane);
    left |= row_left << row;
  }
  return Bitboard(left);
}

// The part of a set of words that falls to one vector.
HWY_INLINE Word LanesOf(Bitboard words, std::size_t word) {
  return words.bits() >> word & ((Word{1} << kLanes) - 1);
}

// Not by hn::Compress: GCC copies that function's table to the stack for every vector.
HWY_INLINE Vec Reordered(Vec value, const ByteOrders::value_type& order) {
  const Vec lanes =
      hn::Shr(hn::Set(kTag, std::bit_cast<Word>(order)), hn::ShiftLeft<3>(hn::Iota(kTag, 0)));
  return hn::TableLookupLanes(value,
                              hn::IndicesFromVec(kTag, hn::And(lanes, hn::Set(kTag, kLanes - 1))));
}

Word* Pack(const Tile& tile, Bitboard words, Word* out) {
  MINER_FOR_ROWS(row, words) MINER_FOR_LANES(lane) {
    const Word set = LanesOf(words, row + lane);
    hn::StoreU(Reordered(Get(tile, row + lane), kGathering[set]), kTag, out);
    out += std::popcount(set);
  }
  return out;
}

void FlipByPacked(Tile& tile, Bitboard words, const Word* packed) {
  if (HWY_MEM_OPS_MIGHT_FAULT || std::popcount(words.bits()) <= 8) {
    for (const Square king : words) tile.words[king.index()] ^= *packed++;
    return;
  }
  const Vec wanted = Splat(words);
  MINER_FOR_VECTORS(word) {
    const Word set = LanesOf(words, word);
    const auto count = static_cast<std::size_t>(std::popcount(set));
    const Vec spread =
        Reordered(hn::MaskedLoad(hn::FirstN(kTag, count), kTag, packed), kScattering[set]);
    Put(hn::Xor(Get(tile, word), hn::IfThenElseZero(Among(wanted, word), spread)), tile, word);
    packed += count;
  }
}

Bitboard Column(const Tile& tile, Square black_king) {
  const Vec bit = Splat(Bitboard::Of(black_king));
  Vec words = hn::Zero(kTag);
  MINER_FOR_VECTORS(word) words = WithNonZero(words, hn::And(Get(tile, word), bit), word);
  return Collected(words);
}

void AddProduct(Tile& tile, Bitboard white, Bitboard black) {
  const Vec words = Splat(white);
  const Vec bits = Splat(black);
  MINER_FOR_VECTORS(word) {
    Put(hn::Or(Get(tile, word), hn::IfThenElseZero(Among(words, word), bits)), tile, word);
  }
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

// No branch depends on what is read, so that the reads overlap. A missing word reads its set
// instead.
int PackedNumber(std::span<const Word> sets, const Word* data, std::size_t word, std::size_t bit) {
  Word number = 0;
  for (std::size_t digit = 0; digit < sets.size(); ++digit) {
    const Word is_present = sets[digit] >> word & 1;
    const std::array<const Word*, 2> places = {
        &sets[digit], data + std::popcount(sets[digit] & ((Word{1} << word) - 1))};
    number |= (*places[is_present] >> bit & is_present) << digit;
    data += std::popcount(sets[digit]);
  }
  return static_cast<int>(number);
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
HWY_EXPORT(UniteAvoiding);
HWY_EXPORT(FlipBits);
HWY_EXPORT(RestrictWords);
HWY_EXPORT(Difference);
HWY_EXPORT(Take);
HWY_EXPORT(Keep);
HWY_EXPORT(CountAgain);
HWY_EXPORT(Pack);
HWY_EXPORT(FlipByPacked);
HWY_EXPORT(Column);
HWY_EXPORT(AddProduct);
HWY_EXPORT(DivideInTwo);
HWY_EXPORT(PackedNumber);
HWY_EXPORT(Maximise);
HWY_EXPORT(OwnTarget);

Tile Tile::WithKingsOn(Bitboard white, Bitboard black) {
  Tile tile{};
  AddKingsOn(tile, white, black);
  return tile;
}

Bitboard Tile::WhiteKings() const { return HWY_DYNAMIC_DISPATCH(OccupiedWords)(*this); }

bool Tile::Any() const { return HWY_DYNAMIC_DISPATCH(AnyBit)(*this); }

int Tile::Count() const { return HWY_DYNAMIC_DISPATCH(CountBits)(*this); }

Tile& Tile::operator&=(const Tile& other) {
  HWY_DYNAMIC_DISPATCH(Intersect)(*this, *this, other);
  return *this;
}

Tile& Tile::operator|=(const Tile& other) {
  HWY_DYNAMIC_DISPATCH(Unite)(*this, *this, other);
  return *this;
}

Tile& Tile::operator-=(const Tile& other) {
  HWY_DYNAMIC_DISPATCH(Subtract)(*this, *this, other);
  return *this;
}

Tile operator&(const Tile& a, const Tile& b) {
  Tile both;
  HWY_DYNAMIC_DISPATCH(Intersect)(both, a, b);
  return both;
}

Tile operator|(const Tile& a, const Tile& b) {
  Tile either;
  HWY_DYNAMIC_DISPATCH(Unite)(either, a, b);
  return either;
}

Tile operator-(const Tile& a, const Tile& b) {
  Tile rest;
  HWY_DYNAMIC_DISPATCH(Subtract)(rest, a, b);
  return rest;
}

Bitboard SetDifference(Tile& rest, const Tile& whole, const Tile& part) {
  return HWY_DYNAMIC_DISPATCH(Difference)(rest, whole, part);
}

std::uint64_t* PackWords(const Tile& tile, Bitboard words, std::uint64_t* out) {
  return HWY_DYNAMIC_DISPATCH(Pack)(tile, words, out);
}

void FlipPacked(Tile& tile, Bitboard words, const std::uint64_t* packed) {
  HWY_DYNAMIC_DISPATCH(FlipByPacked)(tile, words, packed);
}

void Flip(Tile& tile, const Tile& other) { HWY_DYNAMIC_DISPATCH(FlipBits)(tile, other); }

void Tally(std::span<Tile> more_than, const Tile& tile) {
  HWY_DYNAMIC_DISPATCH(CountAgain)(more_than, tile);
}

Bitboard KeepWords(Tile& tile, Bitboard words) {
  return HWY_DYNAMIC_DISPATCH(RestrictWords)(tile, words);
}

void AddAvoiding(Tile& sum, const Tile& tile, Bitboard path) {
  HWY_DYNAMIC_DISPATCH(UniteAvoiding)(sum, tile, path);
}

Tile AvoidingSquares(const Tile& tile, Bitboard squares) {
  Tile rest{};
  AddAvoiding(rest, tile, squares);
  return rest;
}

TakenWords TakeOut(Tile& from, const Tile& wanted, Bitboard words, Tile& taken) {
  return HWY_DYNAMIC_DISPATCH(Take)(from, wanted, words, taken);
}

Bitboard KeepRest(Tile& kept, const Tile& candidates, const Tile& dropped, Bitboard words) {
  return HWY_DYNAMIC_DISPATCH(Keep)(kept, candidates, dropped, words);
}

Bitboard OtherKings(const Tile& tile, Color color, Square square) {
  if (color == Color::kWhite) return tile.BlackKings(square);
  return HWY_DYNAMIC_DISPATCH(Column)(tile, square);
}

void AddKingsOn(Tile& tile, Bitboard white, Bitboard black) {
  HWY_DYNAMIC_DISPATCH(AddProduct)(tile, white, black);
}

Halves Divide(const Tile& whole, const Tile& divider, Tile& inside, Tile& outside) {
  return HWY_DYNAMIC_DISPATCH(DivideInTwo)(whole, divider, inside, outside);
}

int ReadPackedNumber(std::span<const std::uint64_t> sets, const std::uint64_t* data,
                     Square white_king, Square black_king) {
  return HWY_DYNAMIC_DISPATCH(PackedNumber)(sets, data, white_king.index(), black_king.index());
}

std::int64_t VectorTargetOfKernels() { return HWY_DYNAMIC_DISPATCH(OwnTarget)(); }

void KeepGreater(Tile* kept, const Tile* offered, std::size_t bits) {
  HWY_DYNAMIC_DISPATCH(Maximise)(kept, offered, bits);
}

}  // namespace miner
#endif
