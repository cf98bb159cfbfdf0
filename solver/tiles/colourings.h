// A bishop keeps its colour, so a slice falls into parts that no quiet move joins. The colouring of
// a placement says how many bishops of each side stand on light squares, and so names its part.
#pragma once

#include <cstdint>
#include <vector>

#include "solver/tiles/exits.h"
#include "solver/tiles/orientation.h"

namespace miner {

// A set of the colourings of one material. Without pawns it is closed under turning the board.
class Colourings {
 public:
  constexpr Colourings() = default;

  [[nodiscard]] static Colourings All(const Material& material);
  // Of a placement, with or without kings.
  [[nodiscard]] static Colourings Of(const Board& men);
  // Says nothing of the material: it includes any set.
  [[nodiscard]] static constexpr Colourings Any() { return Colourings(~std::uint64_t{0}); }
  [[nodiscard]] static constexpr Colourings FromBits(std::uint64_t bits) {
    return Colourings(bits);
  }

  [[nodiscard]] constexpr std::uint64_t bits() const { return bits_; }
  [[nodiscard]] constexpr bool Includes(Colourings other) const {
    return (other.bits_ & ~bits_) == 0;
  }
  [[nodiscard]] constexpr bool Has(ByColor<int> on_light) const {
    return (bits_ & BitOf(on_light)) != 0;
  }

  // As they are stored, where a viewer sees `material`.
  [[nodiscard]] Colourings Stored(const Material& material, Orientation orientation) const;
  // Those that an exit of `material` can lead to.
  [[nodiscard]] Colourings After(const Material& material, const Exit& exit) const;

  // One set for each part.
  [[nodiscard]] std::vector<Colourings> Parts(const Material& material) const;
  // Nearly the fraction of the material's tiles that have one of these.
  [[nodiscard]] double Share(const Material& material) const;

  [[nodiscard]] constexpr Colourings operator|(Colourings other) const {
    return Colourings(bits_ | other.bits_);
  }
  [[nodiscard]] constexpr Colourings operator&(Colourings other) const {
    return Colourings(bits_ & other.bits_);
  }
  constexpr bool operator==(const Colourings&) const = default;

 private:
  explicit constexpr Colourings(std::uint64_t bits) : bits_(bits) {}

  // No slice that can be solved has eight bishops of a side, so the others need not be told apart.
  [[nodiscard]] static constexpr std::uint64_t BitOf(ByColor<int> on_light) {
    return std::uint64_t{1} << (8 * (on_light[Color::kWhite] & 7) + (on_light[Color::kBlack] & 7));
  }
  [[nodiscard]] static Colourings Single(const Material& material, ByColor<int> on_light);
  [[nodiscard]] std::vector<ByColor<int>> Members(const Material& material) const;

  std::uint64_t bits_ = 0;
};

}  // namespace miner
