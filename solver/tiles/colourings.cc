#include "solver/tiles/colourings.h"

#include <algorithm>
#include <cmath>

namespace miner {
namespace {

int BishopCount(const Material& material, Color color) {
  return material.Count(Piece{color, Role::kBishop});
}

ByColor<int> OnDark(const Material& material, ByColor<int> on_light) {
  for (const Color color : kColors)
    on_light[color] = BishopCount(material, color) - on_light[color];
  return on_light;
}

// That so many of some bishops, put down at random, are on light squares.
double ChanceOnLight(int bishops, int on_light) {
  double chance = std::ldexp(1.0, -bishops);
  for (int i = 1; i <= on_light; ++i) chance = chance * (bishops - on_light + i) / i;
  return chance;
}

}  // namespace

Colourings Colourings::Single(const Material& material, ByColor<int> on_light) {
  return Colourings(BitOf(on_light) |
                    (material.HasPawns() ? 0 : BitOf(OnDark(material, on_light))));
}

std::vector<ByColor<int>> Colourings::Members(const Material& material) const {
  std::vector<ByColor<int>> members;
  for (int white = 0; white <= BishopCount(material, Color::kWhite); ++white) {
    for (int black = 0; black <= BishopCount(material, Color::kBlack); ++black) {
      if (Has({{white, black}})) members.push_back({{white, black}});
    }
  }
  return members;
}

Colourings Colourings::All(const Material& material) {
  Colourings all;
  for (const ByColor<int>& member : Any().Members(material)) all.bits_ |= BitOf(member);
  return all;
}

Colourings Colourings::Of(const Board& men) {
  ByColor<int> on_light;
  for (const Color color : kColors)
    on_light[color] = (men.Of(Piece{color, Role::kBishop}) & Bitboard::LightSquares()).Count();
  return Single(Material::Of(men), on_light);
}

Colourings Colourings::Stored(const Material& material, Orientation orientation) const {
  const bool keeps_squares =
      orientation.OfSquares()(Bitboard::LightSquares()) == Bitboard::LightSquares();
  Colourings stored;
  for (const ByColor<int>& seen : Members(material)) {
    const ByColor<int> turned = keeps_squares ? seen : OnDark(material, seen);
    stored.bits_ |=
        BitOf({{turned[orientation(Color::kWhite)], turned[orientation(Color::kBlack)]}});
  }
  return stored;
}

Colourings Colourings::After(const Material& material, const Exit& exit) const {
  const Color victim = Opposite(exit.mover.color);
  Colourings after;
  for (ByColor<int> on_light : Members(material)) {
    if (exit.promotion == Role::kBishop && exit.to.First().IsLight()) ++on_light[exit.mover.color];
    if (exit.captured != Role::kBishop) {
      after = after | Single(exit.child.material, on_light);
      continue;
    }
    if (on_light[victim] < BishopCount(material, victim) &&
        (exit.to & ~Bitboard::LightSquares()).Any())
      after = after | Single(exit.child.material, on_light);
    if (on_light[victim]-- > 0 && (exit.to & Bitboard::LightSquares()).Any())
      after = after | Single(exit.child.material, on_light);
  }
  return after;
}

std::vector<Colourings> Colourings::Parts(const Material& material) const {
  std::vector<Colourings> parts;
  for (const ByColor<int>& member : Members(material)) {
    const Colourings part = Single(material, member);
    if (std::ranges::count(parts, part) == 0) parts.push_back(part);
  }
  return parts;
}

double Colourings::Share(const Material& material) const {
  double share = 0;
  for (const ByColor<int>& member : Members(material)) {
    share += ChanceOnLight(BishopCount(material, Color::kWhite), member[Color::kWhite]) *
             ChanceOnLight(BishopCount(material, Color::kBlack), member[Color::kBlack]);
  }
  return share;
}

}  // namespace miner
