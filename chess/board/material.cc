#include "chess/board/material.h"

#include <span>

namespace miner {

Material Material::Of(const Board& board) {
  Material material;
  for (const Color color : kColors) {
    std::uint32_t counts = 0;
#pragma GCC unroll 5
    for (const Role role : std::span(kRoles).subspan<1>()) {
      for ([[maybe_unused]] const Square square : board.Of(Piece{color, role}))
        counts += 1U << Shift(role);
    }
    material.counts_[color] = counts;
  }
  return material;
}

std::string Material::Name() const {
  std::string name;
  for (const Color color : kColors) {
    if (color == Color::kBlack) name += 'v';
    for (const Role role : kRoles) {
      name.append(static_cast<std::size_t>(Count(Piece{color, role})), RoleLetter(role));
    }
  }
  return name;
}

int MaterialLead(const Board& board) {
  int lead = 0;
  // There are so few men that this is quicker than counting each kind.
  for (const Role role : std::span(kRoles).subspan<1>()) {
    for (const Square man : board.Of(role))
      lead += board.Of(Color::kWhite).Has(man) ? Worth(role) : -Worth(role);
  }
  return lead;
}

bool IsDeadMaterial(const Board& board) {
  const Bitboard others = board.Occupied() & ~board.Of(Role::kKing);
  return !others.Several() && others == (board.Of(Role::kBishop) | board.Of(Role::kKnight));
}

}  // namespace miner
