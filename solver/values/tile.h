// A tile answers one yes-or-no question for all 4,096 placements of the two kings: the word is the
// White king's square, the bit the Black king's. The functions here are vector kernels.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "chess/board/board.h"
#include "chess/play/symmetry.h"

namespace miner {

// Uninitialised unless written `Tile tile{}`.
struct alignas(64) Tile {
  std::array<std::uint64_t, 64> words;

  // Every placement with each king on one of its given squares.
  [[nodiscard]] static Tile WithKingsOn(Bitboard white, Bitboard black);

  [[nodiscard]] Bitboard BlackKings(Square white_king) const {
    return Bitboard(words[white_king.index()]);
  }
  [[nodiscard]] bool Has(Square white_king, Square black_king) const {
    return BlackKings(white_king).Has(black_king);
  }
  void Add(Square white_king, Bitboard black_kings) {
    words[white_king.index()] |= black_kings.bits();
  }

  // The White king's squares that occur in some placement.
  [[nodiscard]] Bitboard WhiteKings() const;
  [[nodiscard]] bool Any() const;
  [[nodiscard]] int Count() const;

  Tile& operator&=(const Tile& other);
  Tile& operator|=(const Tile& other);
  Tile& operator-=(const Tile& other);
  bool operator==(const Tile&) const = default;
};

[[nodiscard]] Tile operator&(const Tile& a, const Tile& b);
[[nodiscard]] Tile operator|(const Tile& a, const Tile& b);
[[nodiscard]] Tile operator-(const Tile& a, const Tile& b);

// Counts the placements of `tile` once more. Tile n of `more_than` has those counted over n times.
void Tally(std::span<Tile> more_than, const Tile& tile);

// The placements that make a legal position of `men`, a board without kings.
[[nodiscard]] Tile LegalKings(const Board& men, Color to_move);

// The placements from which a step of the king of `mover` leads into `targets`.
[[nodiscard]] Tile KingSteps(const Tile& targets, Color mover);

// The placements with neither king on `squares`, such as the path of a line piece.
[[nodiscard]] Tile AvoidingSquares(const Tile& tile, Bitboard squares);

// The image of every placement under a symmetry, and under the exchange of colours.
[[nodiscard]] Tile Transformed(const Tile& tile, Symmetry symmetry);
[[nodiscard]] Tile SwapColors(const Tile& tile);

}  // namespace miner
