// A set of squares in one machine word. A range-for visits them from a1 to h8.
#pragma once

#include <bit>
#include <compare>
#include <cstdint>

#include "chess/board/square.h"

namespace miner {

class Bitboard {
 public:
  class Iterator {
   public:
    explicit constexpr Iterator(std::uint64_t bits) : bits_(bits) {}
    constexpr Square operator*() const { return Bitboard(bits_).First(); }
    constexpr Iterator& operator++() {
      bits_ &= bits_ - 1;
      return *this;
    }
    constexpr bool operator==(const Iterator&) const = default;

   private:
    std::uint64_t bits_;
  };

  constexpr Bitboard() = default;
  explicit constexpr Bitboard(std::uint64_t bits) : bits_(bits) {}

  [[nodiscard]] static constexpr Bitboard All() { return Bitboard(~std::uint64_t{0}); }
  [[nodiscard]] static constexpr Bitboard Of(Square square) {
    return Bitboard(std::uint64_t{1} << square.index());
  }
  [[nodiscard]] static constexpr Bitboard File(int file) {
    return Bitboard(std::uint64_t{0x0101010101010101} << file);
  }
  [[nodiscard]] static constexpr Bitboard Rank(int rank) {
    return Bitboard(std::uint64_t{0xFF} << (8 * rank));
  }
  [[nodiscard]] static constexpr Bitboard BackRanks() { return Rank(0) | Rank(7); }
  [[nodiscard]] static constexpr Bitboard LightSquares() { return Bitboard(0x55AA55AA55AA55AA); }

  [[nodiscard]] constexpr std::uint64_t bits() const { return bits_; }
  [[nodiscard]] constexpr bool Empty() const { return bits_ == 0; }
  [[nodiscard]] constexpr bool Any() const { return bits_ != 0; }
  [[nodiscard]] constexpr bool Several() const { return (bits_ & (bits_ - 1)) != 0; }
  [[nodiscard]] constexpr int Count() const {
    // Spelt out, since without a target flag std::popcount is a library call.
    std::uint64_t sums = bits_ - ((bits_ >> 1) & 0x5555555555555555);
    sums = (sums & 0x3333333333333333) + ((sums >> 2) & 0x3333333333333333);
    return static_cast<int>((((sums + (sums >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101) >>
                            56);
  }
  [[nodiscard]] constexpr bool Has(Square square) const {
    return ((bits_ >> square.index()) & 1) != 0;
  }
  [[nodiscard]] constexpr Square First() const {
    return Square::FromIndex(static_cast<std::size_t>(std::countr_zero(bits_)));
  }
  [[nodiscard]] constexpr Square Last() const {
    return Square::FromIndex(static_cast<std::size_t>(63 - std::countl_zero(bits_)));
  }
  [[nodiscard]] constexpr Bitboard With(Square square) const { return *this | Of(square); }
  [[nodiscard]] constexpr Bitboard Without(Square square) const { return *this & ~Of(square); }

  [[nodiscard]] constexpr Iterator begin() const { return Iterator(bits_); }
  [[nodiscard]] static constexpr Iterator end() { return Iterator(0); }

  constexpr Bitboard operator~() const { return Bitboard(~bits_); }
  constexpr Bitboard operator&(Bitboard other) const { return Bitboard(bits_ & other.bits_); }
  constexpr Bitboard operator|(Bitboard other) const { return Bitboard(bits_ | other.bits_); }
  constexpr Bitboard operator^(Bitboard other) const { return Bitboard(bits_ ^ other.bits_); }
  constexpr Bitboard& operator&=(Bitboard other) { return *this = *this & other; }
  constexpr Bitboard& operator|=(Bitboard other) { return *this = *this | other; }
  constexpr Bitboard& operator^=(Bitboard other) { return *this = *this ^ other; }
  constexpr auto operator<=>(const Bitboard&) const = default;

 private:
  std::uint64_t bits_ = 0;
};

}  // namespace miner
