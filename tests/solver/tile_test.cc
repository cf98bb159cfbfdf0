#include "solver/tile.h"

#include <gtest/gtest.h>

#include <random>

#include "solver/tile_index.h"
#include "tests/solver/vector_targets.h"
#include "tests/support/literals.h"
#include "tests/support/random_chess.h"

namespace miner {
namespace {

Tile RandomTile(std::uint64_t seed) {
  std::mt19937_64 random(seed);
  Tile tile;
  for (std::uint64_t& word : tile.words) {
    word = random();
    word &= random();
  }
  return tile;
}

template <typename Holds>
Tile TileWhere(Holds holds) {
  Tile tile{};
  for (const Square white : Bitboard::All()) {
    for (const Square black : Bitboard::All()) {
      if (holds(white, black)) tile.Add(white, Bitboard::Of(black));
    }
  }
  return tile;
}

TEST(Tile, SymmetriesMoveBothKings) {
  const Tile tile = RandomTile(1);
  const Symmetry flip = Symmetry::MirrorRanks();
  UnderEveryVectorTarget([&] {
    for (const Symmetry symmetry : kSymmetries) {
      const Tile image = Transformed(tile, symmetry);
      EXPECT_EQ(tile,
                TileWhere([&](Square w, Square b) { return image.Has(symmetry(w), symmetry(b)); }));
    }
    EXPECT_EQ(SwapColors(tile),
              TileWhere([&](Square w, Square b) { return tile.Has(flip(b), flip(w)); }));
  });
}

TEST(Tile, KingStepsAreThoseOfChess) {
  const Tile targets = RandomTile(2);
  const Tile by_black =
      TileWhere([&](Square w, Square b) { return (targets.BlackKings(w) & KingAttacks(b)).Any(); });
  const Tile by_white = TileWhere([&](Square w, Square b) {
    bool steps = false;
    for (const Square to : KingAttacks(w)) steps = steps || targets.Has(to, b);
    return steps;
  });
  UnderEveryVectorTarget([&] {
    EXPECT_EQ(KingSteps(targets, Color::kWhite), by_white);
    EXPECT_EQ(KingSteps(targets, Color::kBlack), by_black);
  });
}

TEST(Tile, LegalKingsMakeLegalPositions) {
  RandomChess random(3);
  for (int round = 0; round < 20; ++round) {
    const Position sample = random.PositionOf(random.MaterialOf(1 + round % 6));
    const Board men = sample.board().WithoutKings();
    const Tile legal = TileWhere([&](Square white, Square black) {
      if (white == black || men.At(white) || men.At(black)) return false;
      Board board = men;
      board.Put({Color::kWhite, Role::kKing}, white);
      board.Put({Color::kBlack, Role::kKing}, black);
      return Position::FromBoard(board, sample.turn()).has_value();
    });
    UnderEveryVectorTarget([&] { EXPECT_EQ(LegalKings(men, sample.turn()), legal); });
  }
}

TEST(TileIndex, IsAsLargeAsItsFormulaSays) {
  for (const char* name : {"KvK", "KQvK", "KBBvK", "KRvKN", "KQQQvK", "KBBvKN", "KQvKRR", "KRBvKR",
                           "KPvK", "KNNvKP"}) {
    EXPECT_EQ(TileIndex::For(MaterialNamed(name)).size(), TileIndex::TileCount(MaterialNamed(name)))
        << name;
  }
}

}  // namespace
}  // namespace miner
