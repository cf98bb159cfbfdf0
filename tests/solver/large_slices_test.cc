// Slices that are solved in parts or on disk, and the index of five pieces.
#include <gtest/gtest.h>

#include "chess/notation/fen.h"
#include "chess/play/legal_moves.h"
#include "solver/bounds/bounds.h"
#include "solver/planning/cost_model.h"
#include "solver/tiles/tile_index.h"
#include "tests/solver/scratch_tables.h"
#include "tests/support/literals.h"
#include "tests/support/random_chess.h"
#include "tests/support/status.h"
#include "tests/support/tables.h"
#include "tests/support/unwrap.h"

namespace miner {
namespace {

TEST(Colourings, FollowEveryExitAndEveryOrientation) {
  int exits_played = 0;
  ForManySeeds([&](std::uint64_t seed) {
    RandomChess random(seed);
    const char* const material = std::array{"KBBPvKBP", "KBPPvKBBN", "KBBRvKB"}[seed % 3];
    const Board men = random.PositionOf(MaterialNamed(material)).board().WithoutKings();
    const Slice slice = Slice::Of(men);
    const Colourings own = Colourings::Of(men);
    const Orientation turn = Orient(slice).orientation;
    EXPECT_EQ(own.Stored(slice.material, turn),
              Colourings::Of(turn.symmetry(turn.swaps_colors ? SwapColors(men) : men)));
    for (const Color mover : kColors) {
      for (const Exit& exit : ExitsOf(slice, mover, Rules::kCodex)) {
        ForEachExitMove(exit, men, [&](const ExitMove& move) {
          EXPECT_TRUE(own.After(slice.material, exit).Includes(Colourings::Of(move.after)));
          ++exits_played;
        });
      }
    }
  });
  EXPECT_GT(exits_played, 500);
}

TEST(LargeSlices, PartsAreSolvedOneByOneAndAgreeWithTheWholeTable) {
  const std::array boards = {Fen("Ka1 Bb1 Bc1 Bd1 - Kh8 Bf7").board().WithoutKings(),
                             Fen("Ka1 Bb1 Bd1 Bf1 - Kh8 Bf8").board().WithoutKings()};
  const Slice slice = Slice::Of(boards[0]);
  const ScratchTables tables;
  const Tablebase tablebase = tables.Open();
  Colourings solved;
  for (const Board& asked : boards) {
    // A new handle, so that the second part must be joined to the first on disk.
    Bounds bounds(tablebase);
    bounds.ChargeTo(Purpose("part").With(solved.bits()), kNoLimit);
    const auto list = [&asked](const Slice& /*only*/, Query::TileVisit visit) {
      for (const Color to_move : kColors) visit(asked, to_move, LegalKings(asked, to_move));
    };
    ASSERT_EQ(Unwrap(bounds.Refine({{&slice, 1}, list, Metric::kDtz, {{true, false}}})),
              Settlement::kSettled);
    solved = solved | Colourings::Of(asked);

    RandomChess random(1912);
    int wins = 0;
    int open = 0;
    for (int count = 0; count < 1500; ++count) {
      const Position position = random.PositionOf(slice.material);
      const Knowledge known = Unwrap(bounds.Look(position, Metric::kDtz));
      const Value truth = Unwrap(TestTables().Probe(position, Metric::kDtz));
      ASSERT_TRUE(known.Allows(truth.outcome) && known.fewest <= truth.depth) << ToFen(position);
      const bool is_won =
          truth.outcome == (position.turn() == Color::kWhite ? Outcome::kWin : Outcome::kLoss);
      if (is_won && solved.Includes(Colourings::Of(position.board()))) {
        ASSERT_EQ(known.Exact(Metric::kDtz), truth) << ToFen(position);
        ++wins;
      } else if (is_won && !known.outcome()) {
        ++open;
      }
    }
    EXPECT_GT(wins, 100);
    EXPECT_GT(open, 100);
  }
}

TEST(LargeSlices, PlanesOnDiskGiveTheSameTable) {
  const Slice slice{MaterialNamed("KRNvKR"), {}};
  for (const Rules rules : {Rules::kCodex, Rules::kFiftyMove}) {
    ScratchTables tables(rules);
    tables.options().memory_bytes = std::uint64_t{96} << 20;
    Tablebase tablebase = tables.Open();
    const Cost cost = Unwrap(tablebase.Estimate({&slice, 1}, Metric::kDtz));
    ASSERT_GT(cost.scratch_bytes, tables.options().memory_bytes / 2);
    ASSERT_OK(tablebase.Solve({&slice, 1}, Metric::kDtz));
    RandomChess random(1895);
    for (int count = 0; count < 3000; ++count) {
      const Position position = random.PositionOf(slice.material);
      ASSERT_EQ(Unwrap(tablebase.Probe(position, Metric::kDtz)),
                Unwrap(TestTables(rules).Probe(position, Metric::kDtz)));
    }
  }
}

TEST(LargeSlices, PlanesOnDiskLeaveRoomForTheDepthsOfOnePly) {
  const Footprint footprint =
      Footprint::Of({{MaterialNamed("KRBvKNN"), {}}, Metric::kDtz}, Rules::kCodex);
  const std::uint64_t usable = footprint.PlaneBytes() / 2;
  EXPECT_LE(footprint.LodgingIn(usable).bytes + footprint.tiles * sizeof(Tile), usable);
  EXPECT_EQ(footprint.LodgingIn(2 * usable).bytes, footprint.PlaneBytes());
}

TEST(LargeSlices, FivePiecesHaveOneTileForEachClass) {
  const Material material = MaterialNamed("KNNNNNvK");
  const TileIndex& index = TileIndex::For(material);
  EXPECT_EQ(index.size(), TileIndex::TileCount(material));
  RandomChess random(2005);
  for (int count = 0; count < 5000; ++count) {
    const Board men = random.PositionOf(material).board().WithoutKings();
    const Location location = index.Locate(men, {});
    ASSERT_EQ(index.Men(location.tile, {material, {}}), location.symmetry(men));
  }
  for (std::size_t tile = 0; tile < index.size(); tile += 37) {
    const Board men = index.Men(tile, {material, {}}).value();
    std::ptrdiff_t listed = 0;
    index.ForEachOwnSymmetry(tile, [&listed](Symmetry /*own*/) { ++listed; });
    ASSERT_EQ(listed + 1, std::ranges::count(kSymmetries, men,
                                             [&](Symmetry symmetry) { return symmetry(men); }));
  }
}

}  // namespace
}  // namespace miner
