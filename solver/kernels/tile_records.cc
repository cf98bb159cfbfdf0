#include "solver/kernels/tile_records.h"

#include <cstring>

#include "solver/kernels/byte_orders.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solver/kernels/tile_records.cc"
#include "solver/kernels/each_target-inl.h"
#include "solver/kernels/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace miner::HWY_NAMESPACE {

// The bits of a record's first byte.
constexpr std::uint8_t kExpectsAll = 1;  // Of the placements that have no legal one below them.
constexpr std::uint8_t kHasSurprises = 2;

#if HWY_TARGET == HWY_SCALAR

HWY_INLINE void Reorder(const std::uint8_t* from, const std::array<std::uint8_t, 8>& order,
                        std::uint8_t* to) {
  for (std::size_t place = 0; place < 8; ++place)
    to[place] = order[place] == kZeroByte ? 0 : from[order[place]];
}

HWY_INLINE void FindZeroBytes(Vec value, std::uint8_t* sets) {
  *sets = 0;
  for (std::size_t place = 0; place < 8; ++place) {
    if ((hn::GetLane(value) >> (8 * place) & 0xFF) == 0)
      *sets |= static_cast<std::uint8_t>(1U << place);
  }
}

#else

HWY_INLINE void Reorder(const std::uint8_t* from, const std::array<std::uint8_t, 8>& order,
                        std::uint8_t* to) {
  const hn::FixedTag<std::uint8_t, 8> tag;
  hn::StoreU(hn::TableLookupBytesOr0(hn::LoadU(tag, from), hn::LoadU(tag, order.data())), tag, to);
}

HWY_INLINE void FindZeroBytes(Vec value, std::uint8_t* sets) {
  const hn::Repartition<std::uint8_t, Tag> tag;
  hn::StoreMaskBits(tag, hn::Eq(hn::BitCast(tag, value), hn::Zero(tag)), sets);
}

#endif

HWY_INLINE std::uint8_t* BytesOf(Word& word) { return reinterpret_cast<std::uint8_t*>(&word); }

HWY_INLINE bool MostlyHolds(const Tile& kings, const Tile& legal) {
  int balance = 0;
  for (std::size_t word = 0; word < 8; ++word) {
    balance += 2 * std::popcount(kings.words[word]) - std::popcount(legal.words[word]);
  }
  return balance > 0;
}

std::uint8_t* Write(const Tile& kings, const Tile& legal, std::uint8_t* out) {
  const bool expects_all = MostlyHolds(kings, legal);
  Tile surprises;
  std::array<std::uint8_t, 64 + 8> zero_bytes;
  Word empty_words = 0;
  MINER_FOR_LANES(lane) {
    Vec expected = Splat(expects_all ? Bitboard::All() : Bitboard());
#pragma GCC unroll 8
    for (std::size_t word = lane; word < 64; word += 8) {
      const Vec surprise = hn::And(hn::Xor(Get(kings, word), expected), Get(legal, word));
      expected = hn::Xor(expected, surprise);
      Put(surprise, surprises, word);
      empty_words |= Zero(surprise, word);
    }
  }
  const Word words = ~empty_words;
  *out++ = (expects_all ? kExpectsAll : 0) | (words != 0 ? kHasSurprises : 0);
  if (words == 0) return out;
  MINER_FOR_VECTORS(word) FindZeroBytes(Get(surprises, word), &zero_bytes[word]);
  std::memcpy(out, &words, sizeof(words));
  std::uint8_t* sets = out + sizeof(words);
  out = sets + std::popcount(words);
  for (const Square king : Bitboard(words)) {
    const auto set = static_cast<std::uint8_t>(~zero_bytes[king.index()]);
    *sets++ = set;
    Reorder(BytesOf(surprises.words[king.index()]), kGathering[set], out);
    out += std::popcount(set);
  }
  return out;
}

std::size_t Length(std::span<const std::uint8_t> bytes) {
  if (bytes.empty() || bytes[0] > (kExpectsAll | kHasSurprises)) return 0;
  if ((bytes[0] & kHasSurprises) == 0) return 1;
  Word words = 0;
  if (bytes.size() < 1 + sizeof(words)) return 0;
  std::memcpy(&words, &bytes[1], sizeof(words));
  const auto sets = static_cast<std::size_t>(std::popcount(words));
  std::size_t length = 1 + sizeof(words) + sets;
  if (length > bytes.size()) return 0;
  for (std::size_t done = 0; done < sets; done += 8) {
    Word eight = 0;
    std::memcpy(&eight, bytes.data() + 1 + sizeof(words) + done, sizeof(eight));
    length += static_cast<std::size_t>(
        std::popcount(eight << (8 * (8 - std::min<std::size_t>(8, sets - done)))));
  }
  return length <= bytes.size() ? length : 0;
}

void Read(const std::uint8_t* record, const Tile& legal, Tile& kings) {
  MINER_FOR_VECTORS(word) Put(hn::Zero(kTag), kings, word);
  if ((*record & kHasSurprises) != 0) {
    Word words = 0;
    std::memcpy(&words, record + 1, sizeof(words));
    const std::uint8_t* sets = record + 1 + sizeof(words);
    const std::uint8_t* data = sets + std::popcount(words);
    for (const Square king : Bitboard(words)) {
      const std::uint8_t set = *sets++;
      Reorder(data, kScattering[set], BytesOf(kings.words[king.index()]));
      data += std::popcount(set);
    }
  }
  const Vec first_expected = Splat((*record & kExpectsAll) != 0 ? Bitboard::All() : Bitboard());
  MINER_FOR_LANES(lane) {
    Vec expected = first_expected;
#pragma GCC unroll 8
    for (std::size_t word = lane; word < 64; word += 8) {
      expected = hn::Xor(expected, Get(kings, word));
      Put(hn::And(expected, Get(legal, word)), kings, word);
    }
  }
}

}  // namespace miner::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace miner {

HWY_EXPORT(Write);
HWY_EXPORT(Length);
HWY_EXPORT(Read);

std::uint8_t* WriteRecord(const Tile& kings, const Tile& legal, std::uint8_t* out) {
  return HWY_DYNAMIC_DISPATCH(Write)(kings, legal, out);
}

std::optional<std::size_t> RecordLength(std::span<const std::uint8_t> bytes) {
  const std::size_t length = HWY_DYNAMIC_DISPATCH(Length)(bytes);
  return length == 0 ? std::nullopt : std::optional(length);
}

void ReadRecord(const std::uint8_t* record, const Tile& legal, Tile& kings) {
  HWY_DYNAMIC_DISPATCH(Read)(record, legal, kings);
}

}  // namespace miner
#endif
