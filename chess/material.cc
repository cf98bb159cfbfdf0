#include "chess/material.h"

namespace miner {

Material Material::Of(const Board& board) {
  Material material;
  for (const Role role : kRoles) {
    if (role == Role::kKing) continue;
    for (const Square square : board.Of(role)) {
      const Color color = board.Of(Color::kWhite).Has(square) ? Color::kWhite : Color::kBlack;
      material = material.With({color, role});
    }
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

}  // namespace miner
