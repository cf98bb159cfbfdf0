// A slice is a material with every pawn on a fixed square: the unit that the solver works in.
#pragma once

#include <compare>
#include <string>
#include <utility>
#include <vector>

#include "chess/board/board.h"
#include "chess/board/material.h"

namespace miner {

struct Slice {
  Material material;  // Pawns included.
  ByColor<Bitboard> pawns;

  [[nodiscard]] static Slice Of(const Board& board);

  [[nodiscard]] Bitboard AllPawns() const { return pawns[Color::kWhite] | pawns[Color::kBlack]; }

  // Whether the pawns are those of the material, each on a square of its own and off the back
  // ranks.
  [[nodiscard]] bool IsWellFormed() const;

  // Such as "KRPvKR Pe5" or "KPvKP Pa2 pc7".
  [[nodiscard]] std::string Name() const;

  auto operator<=>(const Slice&) const = default;

  template <typename H>
  friend H AbslHashValue(H state, const Slice& slice) {
    return H::combine(std::move(state), slice.material, slice.pawns[Color::kWhite].bits(),
                      slice.pawns[Color::kBlack].bits());
  }
};

// Every placement of the material's pawns; a slice and its mirror image are both listed.
[[nodiscard]] std::vector<Slice> SlicesOf(const Material& material);

}  // namespace miner
