#include "solver/verify/verification.h"

#include <gtest/gtest.h>

#include "solver/store/pack.h"
#include "tests/solver/scratch_tables.h"
#include "tests/support/literals.h"
#include "tests/support/status.h"

namespace miner {
namespace {

Verification VerifyByTile(const ScratchTables& tables, std::vector<Material> materials) {
  return Unwrap(VerifyTables({tables.path()}, {std::move(materials), {}, {}}, std::nullopt,
                             Checking::kByTile));
}

TEST(Verification, FindsAWrongValueUnderAGoodChecksum) {
  const ScratchTables tables;
  const Slice slice{MaterialNamed("KRvK"), {}};
  Workspace all_won;
  ASSERT_OK(all_won.Prepare(10, {Rules::kCodex, Metric::kResult}));
  for (std::size_t plane = 0; plane < Plane::Count(Rules::kCodex); ++plane) {
    std::fill_n(all_won.Results(Plane::FromIndex(plane)), 10, Tile{});
  }
  const auto records =
      std::as_bytes(PackResults(slice, TileIndex::For(slice.material), Rules::kCodex, 0, all_won));
  const auto pack =
      Unwrap(PackWriter::Create(tables.path(), {Rules::kCodex, slice.material, Metric::kResult}));
  pack->Add({slice.pawns, {Unwrap(pack->Append(records))}});
  ASSERT_OK(pack->Seal());

  const Verification verification = Unwrap(VerifyTables({tables.path()}, {}, std::nullopt));
  EXPECT_TRUE(verification.damaged_files.empty());
  EXPECT_GT(verification.wrong_values, 0);
  const Verification by_tile = VerifyByTile(tables, {slice.material});
  EXPECT_EQ(by_tile.wrong_values, verification.wrong_values);
  EXPECT_EQ(by_tile.positions, verification.positions);
}

// Pawns on neighbouring files, so that double steps meet captures en passant.
TEST(Verification, PassesEnPassantUnderAllRulesAndMetrics) {
  for (const Rules rules : kAllRules) {
    const ScratchTables tables(rules);
    const std::vector slices = {Slice::Of(Fen("Ka1 Pg2 - Kh8 Ph4").board()),
                                Slice::Of(Fen("Ka1 Pb5 - Kh8 Pa7").board()),
                                Slice::Of(Fen("Ka1 Pd2 - Kh8 Pe4").board())};
    for (const Metric metric : kAllMetrics) {
      if (SpansPawnMoves(metric) && rules == Rules::kFiftyMove) continue;
      ASSERT_OK(tables.Open().Solve(slices, metric));
    }
    const Verification verification =
        Unwrap(VerifyTables({tables.path()}, {{MaterialNamed("KPvKP")}, {}, {}}, std::nullopt));
    EXPECT_TRUE(verification.IsClean()) << RulesName(rules);
    EXPECT_GT(verification.positions, 50'000);
    const Verification by_tile = VerifyByTile(tables, {MaterialNamed("KPvKP")});
    EXPECT_TRUE(by_tile.IsClean()) << RulesName(rules);
    EXPECT_GE(by_tile.positions, verification.positions);
  }
}

// A tile with like pieces is in several fans, which different threads may hold.
TEST(Verification, PassesEveryPositionWithLikePieces) {
  const ScratchTables tables;
  for (const char* name : {"KNNNvK", "KRvKNN"}) {
    ASSERT_OK(tables.Open().Solve(SlicesOf(MaterialNamed(name)), Metric::kDtz));
    const Verification verification = VerifyByTile(tables, {MaterialNamed(name)});
    EXPECT_TRUE(verification.IsClean()) << name;
    EXPECT_GT(verification.positions, 30'000'000);
  }
}

// The only size at which a sweep is long enough to be stopped in the middle.
TEST(Verification, PassesFourPiecesSolvedAfterAStop) {
  ScratchTables tables;
  const std::vector<Slice> slices = SlicesOf(MaterialNamed("KNNNNvK"));
  ASSERT_OK(tables.Open().Solve(SlicesOf(MaterialNamed("KNNNvK")), Metric::kResult));
  {
    // Seeding asks once for each of 1,250 blocks.
    StopAtPoll stop(1500);
    Tablebase stopped({.data_dir = tables.path(), .progress = &stop});
    ASSERT_TRUE(absl::IsCancelled(stopped.Solve(slices, Metric::kDtz)));
    EXPECT_TRUE(tables.Leftovers().empty());
  }
  Tablebase tablebase = tables.Open();
  EXPECT_EQ(Unwrap(tablebase.Probe(Fen("Kb6 Nd5 Nd7 Nh1 Nh2 - Ka8"), Metric::kDtz)),
            (Value{Outcome::kWin, Plies(1)}));
  EXPECT_EQ(tablebase.solved_slices(), 1);
  const Verification verification =
      Unwrap(VerifyTables({tables.path()}, {{slices[0].material}, {}, {}}, 40'000));
  EXPECT_TRUE(verification.IsClean());
  EXPECT_GT(verification.positions, 20'000);
}

}  // namespace
}  // namespace miner
