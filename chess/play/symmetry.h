// The eight symmetries of the board, and the exchange of colours.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "chess/board/board.h"
#include "chess/play/move.h"
#include "chess/play/position.h"

namespace miner {

// Up to three reflections, in this order: files (a-h), ranks (1-8), the a1-h8 diagonal.
class Symmetry {
 public:
  constexpr Symmetry() = default;

  [[nodiscard]] static constexpr Symmetry FromIndex(std::size_t index) {
    return Symmetry(static_cast<std::uint8_t>(index));
  }
  [[nodiscard]] static constexpr Symmetry MirrorFiles() { return Symmetry(1); }
  [[nodiscard]] static constexpr Symmetry MirrorRanks() { return Symmetry(2); }
  [[nodiscard]] static constexpr Symmetry Transpose() { return Symmetry(4); }

  [[nodiscard]] constexpr std::size_t index() const { return bits_; }
  [[nodiscard]] constexpr bool IsIdentity() const { return bits_ == 0; }
  [[nodiscard]] constexpr bool MirrorsFiles() const { return (bits_ & 1) != 0; }
  [[nodiscard]] constexpr bool MirrorsRanks() const { return (bits_ & 2) != 0; }
  [[nodiscard]] constexpr bool Transposes() const { return (bits_ & 4) != 0; }

  [[nodiscard]] constexpr Symmetry Inverse() const {
    return Transposes() ? AxesExchanged() : *this;
  }
  // This symmetry followed by `next`.
  [[nodiscard]] constexpr Symmetry Then(Symmetry next) const {
    return FromIndex(index() ^ (Transposes() ? next.AxesExchanged() : next).index());
  }

  [[nodiscard]] constexpr Square operator()(Square square) const {
    const std::size_t index =
        square.index() ^ (MirrorsFiles() ? 7U : 0U) ^ (MirrorsRanks() ? 56U : 0U);
    return Square::FromIndex(Transposes() ? ((index >> 3) | (index << 3)) & 63 : index);
  }

  [[nodiscard]] constexpr Bitboard operator()(Bitboard squares) const {
    std::uint64_t bits = squares.bits();
    if (MirrorsFiles()) {
      bits = Exchange(bits, 0x5555555555555555, 1);
      bits = Exchange(bits, 0x3333333333333333, 2);
      bits = Exchange(bits, 0x0F0F0F0F0F0F0F0F, 4);
    }
    if (MirrorsRanks()) bits = __builtin_bswap64(bits);
    if (Transposes()) {
      bits = Exchange(bits, 0x00AA00AA00AA00AA, 7);
      bits = Exchange(bits, 0x0000CCCC0000CCCC, 14);
      bits = Exchange(bits, 0x00000000F0F0F0F0, 28);
    }
    return Bitboard(bits);
  }

  [[nodiscard]] Board operator()(const Board& board) const;
  [[nodiscard]] Move operator()(Move move) const;
  // The symmetry must be among the position's own: see SymmetriesOf.
  [[nodiscard]] Position operator()(const Position& position) const;

  constexpr bool operator==(const Symmetry&) const = default;

 private:
  explicit constexpr Symmetry(std::uint8_t bits) : bits_(bits) {}

  [[nodiscard]] constexpr Symmetry AxesExchanged() const {
    return FromIndex((index() & 4) | ((index() & 1) << 1) | ((index() >> 1) & 1));
  }

  // Exchanges each bit of `mask` with the bit `distance` above it.
  static constexpr std::uint64_t Exchange(std::uint64_t bits, std::uint64_t mask, int distance) {
    const std::uint64_t differing = (bits ^ (bits >> distance)) & mask;
    return bits ^ differing ^ (differing << distance);
  }

  std::uint8_t bits_ = 0;
};

// The identity comes first, then the mirror of files.
inline constexpr std::array kSymmetries = {
    Symmetry::FromIndex(0), Symmetry::FromIndex(1), Symmetry::FromIndex(2), Symmetry::FromIndex(3),
    Symmetry::FromIndex(4), Symmetry::FromIndex(5), Symmetry::FromIndex(6), Symmetry::FromIndex(7)};

// The symmetries that leave the play unchanged: eight without pawns, two with.
[[nodiscard]] inline std::span<const Symmetry> SymmetriesOf(const Board& board) {
  return std::span(kSymmetries).first(board.Of(Role::kPawn).Any() ? 2 : 8);
}
// A right to castle leaves only the identity.
[[nodiscard]] inline std::span<const Symmetry> SymmetriesOf(const Position& position) {
  return position.castling_rooks().Any() ? std::span(kSymmetries).first(1)
                                         : SymmetriesOf(position.board());
}

// The files, as bit 0 for a to bit 7 for h, on which there are some of these squares.
[[nodiscard]] constexpr unsigned FilesOf(Bitboard squares) {
  std::uint64_t bits = squares.bits();
  for (const int shift : {32, 16, 8}) bits |= bits >> shift;
  return static_cast<unsigned>(bits & 0xFF);
}

// A fixed order of placements of one material: pawns towards the a-file first, then by the pawns'
// squares, then by the other men's.
[[nodiscard]] bool ComesBefore(const Board& a, const Board& b);

// The symmetry that makes the same position, the upright one, of all its images: that whose men
// come first, and then whose kings do.
[[nodiscard]] Symmetry UprightSymmetry(const Position& position);
[[nodiscard]] Board UprightBoard(const Position& position);

// White's men become Black's on the opposite rank, and the other way round.
[[nodiscard]] Board SwapColors(const Board& board);
[[nodiscard]] Position SwapColors(const Position& position);

}  // namespace miner
