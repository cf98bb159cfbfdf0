// Random positions and moves that depend on nothing but a seed.
#pragma once

#include <gtest/gtest.h>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <random>

#include "chess/board/material.h"
#include "chess/play/position.h"

namespace miner {

class RandomChess {
 public:
  explicit RandomChess(std::uint64_t seed) : engine_(seed) {}

  [[nodiscard]] std::size_t Below(std::size_t bound) { return engine_() % bound; }

  // A legal position with no castling or en-passant right; either side is to move unless given.
  [[nodiscard]] Position PositionOf(const Material& material,
                                    std::optional<Color> turn = std::nullopt);

  // Both kings and so many other men.
  [[nodiscard]] Material MaterialOf(int other_men);

  // Nothing at mate or stalemate.
  [[nodiscard]] std::optional<Move> MoveIn(const Position& position);

 private:
  std::mt19937_64 engine_;
};

// Tries a property with a hundred seeds, always the same, and names the first that fails.
template <typename Property>
void ForManySeeds(Property property) {
  for (std::uint64_t seed = 0; seed < 100 && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE(testing::Message() << "seed " << seed);
    property(seed);
  }
}

}  // namespace miner
