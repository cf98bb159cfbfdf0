#include "chess/play/symmetry.h"

#include <gtest/gtest.h>

namespace miner {
namespace {

TEST(Symmetry, MovesSetsAsItMovesSquares) {
  for (const Symmetry symmetry : kSymmetries) {
    for (const Square square : Bitboard::All()) {
      EXPECT_EQ(symmetry(Bitboard::Of(square)), Bitboard::Of(symmetry(square)));
    }
  }
}

TEST(Symmetry, ComposesAndInverts) {
  const Square b1 = Square::At(1, 0);
  for (const Symmetry first : kSymmetries) {
    EXPECT_EQ(first.Inverse()(first(b1)), b1);
    for (const Symmetry second : kSymmetries) EXPECT_EQ(first.Then(second)(b1), second(first(b1)));
  }
}

}  // namespace
}  // namespace miner
