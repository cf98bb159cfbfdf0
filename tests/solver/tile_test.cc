#include "solver/values/tile.h"

#include <gtest/gtest.h>
#include <algorithm>
#include <utility>

#include <memory>
#include <random>

#include "solver/kernels/fan_moves.h"
#include "solver/kernels/tile_records.h"
#include "solver/kernels/tile_sets.h"
#include "solver/tiles/tile_index.h"
#include "tests/solver/vector_targets.h"
#include "tests/support/literals.h"
#include "tests/support/random_chess.h"

namespace miner {
namespace {

TEST(Kernels, UseTheWidestVectorsOfTheProcessor) {
  // The better target has the lower bit.
  const std::int64_t offered =
      hwy::SupportedTargets() & (HWY_AVX3 | HWY_AVX2 | HWY_SSE4 | HWY_NEON);
  if (offered == 0) GTEST_SKIP() << "it has none";
  EXPECT_STREQ(hwy::TargetName(VectorTargetOfKernels()), hwy::TargetName(offered & -offered));
}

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

TEST(Tile, TallyCountsEachPlacement) {
  const std::array counted = {RandomTile(1), RandomTile(2), RandomTile(3), RandomTile(4)};
  UnderEveryVectorTarget([&] {
    std::array<Tile, 3> more_than{};
    for (const Tile& tile : counted) Tally(more_than, tile);
    for (std::size_t times = 0; times < more_than.size(); ++times) {
      EXPECT_EQ(more_than[times], TileWhere([&](Square w, Square b) {
                  const auto has = [&](const Tile& tile) { return tile.Has(w, b); };
                  return std::cmp_greater(std::ranges::count_if(counted, has), times);
                }));
    }
  });
}

TEST(PackedWords, AreThoseAskedForAndFlipTheirOwnPlaces) {
  std::mt19937_64 random(6);
  for (int round = 0; round < 60; ++round) {
    const Tile tile = RandomTile(random());
    Bitboard words = Bitboard::All();
    for (int thinning = 0; thinning < round % 8; ++thinning) words &= Bitboard(random());
    std::vector<std::uint64_t> expected;
    for (const Square word : words) expected.push_back(tile.words[word.index()]);
    const Tile other = RandomTile(random());
    const Tile flipped = TileWhere(
        [&](Square w, Square b) { return other.Has(w, b) != (words.Has(w) && tile.Has(w, b)); });
    UnderEveryVectorTarget([&] {
      std::array<std::uint64_t, 64 + kPackingOverrun> room{};
      EXPECT_EQ(std::vector(room.data(), PackWords(tile, words, room.data())), expected);
      Tile sum = other;
      FlipPacked(sum, words, expected.data());
      EXPECT_EQ(sum, flipped);
    });
  }
}

TEST(TileRecords, GiveBackWhatWasWritten) {
  RandomChess random(4);
  for (std::uint64_t round = 0; round < 40; ++round) {
    const Position sample = random.PositionOf(random.MaterialOf(3));
    const Tile legal = LegalKings(sample.board().WithoutKings(), sample.turn());
    Tile sparse = legal;
    for (std::uint64_t thinning = 0; thinning < round % 7; ++thinning)
      sparse &= RandomTile(7 * round + thinning);
    for (const Tile& kings : {sparse, legal - sparse}) {
      std::vector<std::uint8_t> first;
      UnderEveryVectorTarget([&] {
        std::array<std::uint8_t, kLongestRecord + kRecordOverrun> room{};
        const std::span record(room.data(), WriteRecord(kings, legal, room.data()));
        EXPECT_EQ(RecordLength(record), record.size());
        EXPECT_EQ(RecordLength(record.first(record.size() - 1)), std::nullopt);
        Tile read;
        ReadRecord(record.data(), legal, read);
        EXPECT_EQ(read, kings);
        if (first.empty()) first.assign(record.begin(), record.end());
        EXPECT_EQ(first, std::vector(record.begin(), record.end()));
      });
    }
  }
}

// Random targets on some squares of a board with a few men in the way, and every word asked.
TEST(Fans, HaveTheOriginsThatSingleMovesGive) {
  std::mt19937_64 random(5);
  for (const Role role : kPieceRoles) {
    const auto moves = std::make_unique<FanMoves>();
    moves->mover = {kColors[random() % 2], role};
    moves->with_king = true;
    FanWords words{};
    for (int man = 0; man < 5; ++man)
      words.blocked |= Bitboard::Of(Square::FromIndex(random() % 64));
    words.asked_squares = ~words.blocked;
    words.target_squares = Bitboard(random()) & ~words.blocked;
    words.asked = Tile::WithKingsOn(words.asked_squares, Bitboard::All());
    std::vector<Tile> targets(64, Tile{});
    for (const Square to : words.target_squares) {
      targets[to.index()] =
          RandomTile(random()) &
          Tile::WithKingsOn(Bitboard(random()) & Bitboard::Rank(to.file()), Bitboard::All());
      words.targets.Add(to, targets[to.index()].WhiteKings());
    }
    for (std::size_t to = 0; to < 64; ++to) moves->targets[to] = &targets[to];
    UnderEveryVectorTarget([&] {
      FindOrigins(*moves, words);
      const Tile spread = SpreadWords(words.targets, moves->mover, true);
      for (const Square from : words.asked_squares) {
        Tile expected = KingSteps(targets[from.index()], moves->mover.color);
        for (const Square to : Attacks(moves->mover, from, words.blocked)) {
          expected |= AvoidingSquares(targets[to.index()], Between(from, to));
        }
        ASSERT_EQ(moves->origins[from.index()].tile, expected) << from.Name();
        ASSERT_EQ(expected.WhiteKings() & ~spread.BlackKings(from), Bitboard());
      }
    });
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
