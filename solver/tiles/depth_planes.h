// A depth for each king placement of a tile, held as one tile for each binary digit.
#pragma once

#include <array>

#include "absl/functional/function_ref.h"
#include "solver/values/tile.h"
#include "solver/values/value.h"

namespace miner {

class DepthPlanes {
 public:
  // Depths reach 4,095 plies; the longest known mate, with seven men, has 1,097.
  static constexpr std::size_t kMostDigits = 12;

  // All depths are zero. Spelt out so that the unused digits stay untouched.
  DepthPlanes() {}  // NOLINT(modernize-use-equals-default)

  [[nodiscard]] std::size_t digits() const { return digits_; }
  [[nodiscard]] const Tile& operator[](std::size_t digit) const { return planes_[digit]; }
  [[nodiscard]] Tile& operator[](std::size_t digit) { return planes_[digit]; }

  void Reset() { digits_ = 0; }
  // The caller must then write every digit.
  void Resize(std::size_t digits) { digits_ = digits; }
  // Adds leading zeros.
  void Widen(std::size_t digits) {
    while (digits_ < digits) planes_[digits_++] = Tile{};
  }

  [[nodiscard]] Tile NonZero() const;
  // Makes the depths outside `kings` zero.
  void Restrict(const Tile& kings);
  void Increment(const Tile& kings);

  // Takes the greater of two depths everywhere. Spoils `offered`.
  void TakeGreater(DepthPlanes& offered);
  // Takes the lesser where both count, given the placements for which each does. Spoils `offered`.
  void TakeLesser(const Tile& kings, DepthPlanes& offered, const Tile& offered_kings);

  // Divides `kings` by depth, in ascending order.
  void ForEachDepth(const Tile& kings, absl::FunctionRef<void(int, const Tile&)> visit) const;

 private:
  void Divide(const Tile& kings, std::size_t digits_left, int depth,
              absl::FunctionRef<void(int, const Tile&)> visit) const;

  std::array<Tile, kMostDigits> planes_;
  std::size_t digits_ = 0;
};

}  // namespace miner
