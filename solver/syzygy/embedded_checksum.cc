#include "solver/syzygy/embedded_checksum.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstring>
#include <utility>

namespace miner {
namespace city {
namespace {

static_assert(std::endian::native == std::endian::little);

using Word = std::uint64_t;
using Pair = std::array<Word, 2>;
using Words = std::span<const Word>;
using std::rotr;

constexpr std::array<Word, 4> kPrimes = {0xc3a5c85c97cb3127, 0xb492b66fbe98f273, 0x9ae16a3b2f90404f,
                                         0xc949d7c7509e6557};

Word Fold(Word word) { return word ^ (word >> 47); }

Word Blend(Word low, Word high) {
  constexpr Word kFactor = 0x9ddfea08eb382d69;
  return Fold((high ^ Fold((low ^ high) * kFactor)) * kFactor) * kFactor;
}

// By the number of bytes that follow, what a byte adds to a CRC-32C.
constexpr auto kCrcOfByte = [] {
  std::array<std::array<std::uint32_t, 256>, 8> tables{};
  for (std::uint32_t byte = 0; byte < 256; ++byte) {
    std::uint32_t crc = byte;
    for (auto& table : tables) {
      for (int bit = 0; bit < 8; ++bit) crc = (crc >> 1) ^ (0x82F63B78 * (crc & 1));
      table[byte] = crc;
    }
  }
  return tables;
}();

Word Crc(Word crc, Word word) {
  word ^= crc;
  const auto part = [word](int byte) { return kCrcOfByte[7 - byte][(word >> (8 * byte)) & 255]; };
  return part(0) ^ part(1) ^ part(2) ^ part(3) ^ part(4) ^ part(5) ^ part(6) ^ part(7);
}

// CityHashCrc256 takes forty bytes at a time into five lanes, each with a running CRC.
class CrcHash {
 public:
  static std::array<Word, 4> Of(std::span<const std::byte> bytes) {
    if (bytes.size() >= kRoundBytes) return CrcHash(bytes, 0).Run();
    std::array<std::byte, kRoundBytes> padded{};
    std::copy(bytes.begin(), bytes.end(), padded.begin());
    return CrcHash(padded, ~static_cast<std::uint32_t>(bytes.size())).Run();
  }

 private:
  static constexpr std::size_t kStepBytes = 40;
  static constexpr std::size_t kRoundBytes = 6 * kStepBytes;

  CrcHash(std::span<const std::byte> bytes, Word seed)
      : bytes_(bytes),
        opening_{Blend(At(96) + kPrimes[0], bytes.size()), At(120) * kPrimes[0] + bytes.size()},
        lanes_{At(56) + kPrimes[0], At(96) + kPrimes[0], opening_[0], opening_[1], At(184) + seed},
        crcs_{seed},
        carried_(opening_[0] + opening_[1]) {}

  [[nodiscard]] Word At(std::size_t offset) const {
    Word word = 0;
    std::memcpy(&word, &bytes_[offset], sizeof word);
    return word;
  }

  template <bool kMultiplies>
  void Step(std::size_t offset) {
    const auto next = [&](std::size_t lane, Word source, int turn) {
      const Word mixed = kMultiplies ? rotr(source, turn) * kPrimes[0] : rotr(source, turn ^ 1);
      lanes_[lane] = mixed + At(offset + 8 * lane);
      crcs_[lane] = Crc(crcs_[lane], lanes_[lane]);
    };
    const Word last = std::exchange(carried_, lanes_[0]);
    next(0, lanes_[1], 41);
    next(1, lanes_[2], 27);
    next(2, lanes_[3], 41);
    next(3, lanes_[4], 33);
    next(4, last, 25);
  }

  std::array<Word, 4> Run() {
    const std::size_t size = bytes_.size();
    std::size_t offset = 0;
    for (; offset < size - size % kRoundBytes; offset += 2 * kStepBytes) {
      Step<false>(offset);
      Step<true>(offset + kStepBytes);
    }
    // A last, partial step overlaps the one before it.
    for (; offset < size; offset += kStepBytes) Step<true>(std::min(offset, size - kStepBytes));
    return Close();
  }

  [[nodiscard]] std::array<Word, 4> Close() const {
    const Word upper = crcs_[4] + (crcs_[3] << 32);
    const Word lower = crcs_[2] + (crcs_[1] << 32);
    const Word first = Blend(lanes_[0], upper);
    const Word second = lanes_[1] + lower;
    const Word third = Blend(lanes_[2], crcs_[0]) + crcs_[3];
    const Word fourth = Blend(lanes_[3], lanes_[4] + opening_[0]);
    const Word fifth = upper + lanes_[4];
    const Word outer = Blend(first, fourth) + fifth;
    const Word inner = Blend(fifth, crcs_[3] + Blend(lower, carried_)) + third;
    const auto stir = [](Word word) { return Fold(word * kPrimes[0]) * kPrimes[0]; };

    std::array<Word, 4> hash = {outer + Blend(second, third) + first + inner + lower};
    const Word once = stir(first + inner) + second;
    const Word twice = stir(once) + third;
    hash[1] = hash[0] + once + opening_[1];
    hash[2] = hash[1] + twice;
    hash[3] = hash[2] + stir(twice + outer);
    return hash;
  }

  std::span<const std::byte> bytes_;
  Pair opening_;
  std::array<Word, 5> lanes_;
  std::array<Word, 5> crcs_;
  Word carried_;
};

// The two forms of CityHash128 follow, for an even number of words, which is all that is needed.
// This is the one for fewer than sixteen.
Pair ShortHash(Words words, Pair seed) {
  const Word size = words.size_bytes();
  constexpr Word kFactor = kPrimes[1];
  Pair left = seed;
  Pair right;
  if (words.size() == 2) {
    left[0] = Fold(seed[0] * kFactor) * kFactor;
    right = {seed[1] * kFactor + (Blend(words[0], rotr(words[1] + size, 16)) ^ words[1]),
             Fold(left[0] + words[0])};
  } else {
    right[0] = Blend(words.back() + kFactor, seed[0]);
    right[1] = Blend(seed[1] + size, right[0] + words[words.size() - 2]);
    left[0] += right[1];
    const auto absorb = [](Pair& side, Word word) {
      side[0] = (side[0] ^ Fold(word * kFactor) * kFactor) * kFactor;
      side[1] ^= side[0];
    };
    for (std::size_t at = 0; at + 2 < words.size(); at += 2) {
      absorb(left, words[at]);
      absorb(right, words[at + 1]);
    }
  }
  const Pair ends = {Blend(left[0], right[0]), Blend(right[1], left[1])};
  return {ends[0] ^ ends[1], Blend(ends[1], ends[0])};
}

Pair FourWordHash(Words words, Word low, Word high) {
  const Word opened = low + words[0];
  const Word sum = opened + words[1] + words[2];
  return {sum + words[3], rotr(high + opened + words[3], 21) + rotr(sum, 44) + opened};
}

Pair LongHash(Words words, Pair seed) {
  Word factor = kPrimes[1];
  Word x = seed[0];
  Word y = seed[1];
  Word z = words.size_bytes() * factor;
  Pair front = {rotr(y ^ factor, 49) * factor + words[0]};
  front[1] = rotr(front[0], 42) * factor + words[1];
  Pair back = {rotr(y + z, 35) * factor + x, rotr(x + words[11], 53) * factor};

  const std::size_t body = words.size() - words.size() % 16;
  for (std::size_t at = 0; at < body; at += 8) {
    const Words row = words.subspan(at, 8);
    const Word from_x = (rotr(x + y + front[0] + row[1], 37) * factor) ^ back[1];
    y = rotr(y + front[1] + row[6], 42) * factor + front[0] + row[5];
    x = rotr(z + back[0], 33) * factor;
    z = from_x;
    front = FourWordHash(row, front[1] * factor, z + back[0]);
    back = FourWordHash(row.subspan(4), x + back[1], y + row[2]);
  }

  factor = kPrimes[0];
  x += rotr(front[0] + z, 49) * factor;
  z += rotr(back[0], 37) * factor;
  for (std::size_t end = words.size(); end > body; end -= 4) {
    const Words row = words.subspan(end - 4, 4);
    y = rotr(x + y, 42) * factor + front[1];
    z += back[1] + row[0];
    back = {back[0] + row[2], back[1] + front[0]};
    x = x * factor + back[0];
    front = FourWordHash(row, front[0] + z, front[1]);
  }
  x = Blend(x, front[0]);
  y = Blend(y + z, back[0]);
  return {Blend(x + front[1], back[1]) + y, Blend(x + back[1], y + front[1])};
}

}  // namespace
}  // namespace city

void EmbeddedChecksum::Add(std::span<const std::byte> chunk) {
  for (const std::uint64_t word : city::CrcHash::Of(chunk)) chunk_hashes_.push_back(word);
}

EmbeddedChecksum::Digest EmbeddedChecksum::Finish() const {
  assert(!chunk_hashes_.empty());
  const city::Words words = chunk_hashes_;
  if (words.size_bytes() > 900) {
    const auto hash = city::CrcHash::Of(std::as_bytes(words));
    return {hash[2], hash[3]};
  }
  const city::Pair seed = {words[0] ^ city::kPrimes[3], words[1]};
  const city::Words rest = words.subspan(2);
  return rest.size() < 16 ? city::ShortHash(rest, seed) : city::LongHash(rest, seed);
}

}  // namespace miner
