// Values read from Syzygy files, and exact ones solved on top of them, against the full solve.
#include "chess/notation/fen.h"
#include "solver/syzygy/file_play.h"
#include "solver/tiles/slice_reader.h"
#include "tests/solver/scratch_tables.h"
#include "tests/support/literals.h"
#include "tests/support/random_chess.h"
#include "tests/support/status.h"
#include "tests/support/syzygy.h"

namespace miner {
namespace {

Tablebase& FullSolve() {
  static const ScratchTables kTables;
  static Tablebase tablebase = kTables.Open();
  return tablebase;
}

class SyzygyValues : public WithSyzygyFiles {
 protected:
  void SetUp() override {
    WithSyzygyFiles::SetUp();
    if (!IsSkipped()) tables_.options().syzygy = OpenSyzygy(RealFolder(), tables_.path());
  }

  SyzygyFiles& files() { return *tables_.options().syzygy; }

  // Of every material of three and four men, with either side the stronger.
  static std::vector<Position> SeededPositions(int each) {
    RandomChess random(1921);
    std::vector<Position> positions;
    for (const auto& [name, table] : AllSyzygyTables()) {
      if (table.kind != SyzygyTable::Kind::kResults || table.material.MenCount() > 4) continue;
      EXPECT_OK(FullSolve().Solve(SlicesOf(table.material), Metric::kDtz));
      for (int i = 0; i < each; ++i) {
        positions.push_back(
            random.PositionOf(i % 2 == 0 ? table.material : table.material.ColorsSwapped()));
      }
    }
    return positions;
  }

  static void ExpectTileOfFullSolve(Tablebase& tablebase, const Board& men, Metric metric) {
    for (const Color turn : kColors) {
      const auto parts = Unwrap(tablebase.ProbeTile(men, turn, metric));
      const auto expected = Unwrap(FullSolve().ProbeTile(men, turn, metric));
      const auto same = [](const ValuedTile& a, const ValuedTile& b) {
        return a.value == b.value && a.kings == b.kings;
      };
      ASSERT_TRUE(
          std::is_permutation(parts.begin(), parts.end(), expected.begin(), expected.end(), same))
          << Slice::Of(men).Name();
    }
  }

  ScratchTables tables_;
};

TEST_F(SyzygyValues, ResultsAgreeWithTheSolver) {
  tables_.options().prefers_syzygy = true;
  Tablebase tablebase = tables_.Open();
  for (const Position& position : SeededPositions(3000)) {
    ASSERT_EQ(Unwrap(tablebase.Probe(position, Metric::kResult)),
              Unwrap(FullSolve().Probe(position, Metric::kResult)))
        << ToFen(position);
  }
  EXPECT_EQ(tablebase.solved_slices(), 0);
}

TEST_F(SyzygyValues, ARoundedDtzIsTheExactOneOrOnePlyLess) {
  std::vector<Position> positions = SeededPositions(150);
  for (const char* fen : {"8/8/8/8/Pp6/8/1k6/6K1 b - a3", "7K/8/8/8/Pp6/8/8/7k b - a3",
                          "7k/8/6K1/8/8/8/8/R7 w", "8/2P5/8/8/3r4/8/2K5/k7 w"}) {
    positions.push_back(Fen(fen));
  }
  tables_.options().prefers_syzygy = true;
  Tablebase tablebase = tables_.Open();
  int rounded = 0;
  const auto is_within_bound = [&rounded](const Evaluation& read, Value exact) {
    if (read.known != Knowledge::Of(exact.outcome)) return false;
    if (exact.outcome == Outcome::kDraw) return !read.rounded_dtz;
    const int shortfall = exact.depth.count() - read.rounded_dtz.value().number();
    rounded += shortfall;
    return shortfall == 0 || shortfall == 1;
  };
  for (const Position& position : positions) {
    if (ValueWithoutTables(position, Rules::kCodex)) continue;
    const ProbedPosition read = Unwrap(ProbeInFiles(tablebase, files(), position));
    ASSERT_TRUE(is_within_bound(read.evaluation, Unwrap(FullSolve().Probe(position, Metric::kDtz))))
        << ToFen(position);
    for (const ProbedMove& move : read.moves) {
      const Value exact = Unwrap(ProbeMove(FullSolve(), position, move.move, Metric::kDtz));
      ASSERT_TRUE(is_within_bound(move.evaluation, exact)) << ToFen(position);
    }
    ASSERT_EQ(read.moves.front().evaluation.known, read.evaluation.known);
  }
  EXPECT_GT(rounded, 0);
  static_assert(!std::is_constructible_v<Plies, RoundedDtz>);
}

// Promotions with and without a capture, double steps, en passant, like pieces, swapped colours.
TEST_F(SyzygyValues, DepthsSolvedOnTheirResultsEqualTheFullSolve) {
  for (const char* men : {"Kh1 Pa2 - Kh8 Pb4", "Kh1 Pd5 - Kh8 Pe7", "Kh1 Pe2 - Kh8 Pd4",
                          "Kh1 Pc7 - Kh8 Pf2", "Kh1 Pb2 Pc7 - Kh8", "Kh1 Ra3 - Kh8 Pd2",
                          "Kh1 Pb7 - Kh8 Na4", "Kh1 Ra1 - Kh8 Qb4", "Kh1 Ba2 Bc2 - Kh8"}) {
    ScratchTables scratch;
    scratch.options().syzygy = tables_.options().syzygy;
    scratch.options().prefers_syzygy = true;
    Tablebase tablebase = scratch.Open();
    const Slice slice = Slice::Of(Fen(men).board());
    const TileIndex& index = TileIndex::For(slice.material);
    for (std::size_t tile = 0; tile < index.size(); ++tile) {
      const std::optional<Board> board = index.Men(tile, slice);
      if (board) ExpectTileOfFullSolve(tablebase, *board, Metric::kDtz);
    }
    EXPECT_EQ(tablebase.solved_slices(), 1) << men;
  }
}

TEST_F(SyzygyValues, RightsAreHonoured) {
  tables_.options().prefers_syzygy = true;
  Tablebase tablebase = tables_.Open();
  for (const char* fen : {"8/8/8/8/Pp6/8/1k6/6K1 b - a3", "7K/8/8/8/Pp6/8/8/7k b - a3",
                          "8/8/8/8/8/8/1r4k1/R3K3 w Q -"}) {
    const Value exact = Unwrap(FullSolve().Probe(Fen(fen), Metric::kDtz));
    EXPECT_EQ(Unwrap(tablebase.Probe(Fen(fen), Metric::kResult)).outcome, exact.outcome) << fen;
    EXPECT_EQ(Unwrap(ProbeInFiles(tablebase, files(), Fen(fen))).evaluation.known.outcome(),
              exact.outcome)
        << fen;
  }
  const Position capture = Fen("7K/8/8/8/Pp6/8/8/7k b - a3");
  EXPECT_EQ(Unwrap(tablebase.Probe(capture, Metric::kDtz)),
            Unwrap(FullSolve().Probe(capture, Metric::kDtz)));
}

TEST_F(SyzygyValues, AFewResultsAreReadAndManyAreSolved) {
  Tablebase tablebase = tables_.Open();
  RandomChess random(7);
  const Position first = random.PositionOf(MaterialNamed("KQvKR"));
  ASSERT_OK(tablebase.Probe(first, Metric::kResult));
  ExpectTileOfFullSolve(tablebase, first.board().WithoutKings(), Metric::kResult);
  EXPECT_EQ(tablebase.solved_slices(), 0);
  for (int i = 0; i < 20; ++i) {
    const Board men = random.PositionOf(MaterialNamed("KQvKR")).board().WithoutKings();
    ExpectTileOfFullSolve(tablebase, men, Metric::kResult);
  }
  EXPECT_GT(tablebase.solved_slices(), 0);
}

TEST_F(SyzygyValues, ManySmallRequestsEndUpSolvingWhatTheyShare) {
  Tablebase tablebase = tables_.Open();
  const auto queens_are_stored = [&tablebase] {
    const std::vector<Slice> queens = SlicesOf(MaterialNamed("KQvKQ"));
    return Unwrap(tablebase.Estimate(queens, Metric::kResult)).tiles_to_solve == 0;
  };
  ASSERT_OK(tablebase.Probe(Fen("Kh1 Pa2 - Kh8 Pc7"), Metric::kDtz));
  EXPECT_FALSE(queens_are_stored());
  for (const std::string white : {"a2", "b2", "c2"}) {
    for (const std::string black : {"e7", "f7", "g7"}) {
      ASSERT_OK(tablebase.Probe(Fen("Kh1 P" + white + " - Kh8 P" + black), Metric::kDtz));
    }
  }
  EXPECT_TRUE(queens_are_stored());
}

TEST_F(SyzygyValues, BestPlayStopsAtAPhaseBeyondTheBudget) {
  tables_.options().phase_budget = 1;
  Tablebase tablebase = tables_.Open();
  const Position start = Fen("Kb6 Pc6 - Ka1 Rd5");
  EXPECT_TRUE(FailsWith(tablebase.Probe(start, Metric::kDtz), "more work or memory",
                        absl::StatusCode::kResourceExhausted));
  const Position queen = Fen("Kb6 Qc6 - Ka1 Rd3");
  const Slice slice = Slice::Of(queen.board());
  ASSERT_OK(tablebase.Solve({&slice, 1}, Metric::kDtz));
  EXPECT_FALSE(Unwrap(ProbeInFull(tablebase, queen, Metric::kDtz)).line_is_cut);

  // The first phase is one tile and two reads; the promotion leads to many more.
  const Position race = Fen("Kb6 Pc6 - Kh1 Ph7");
  const Slice first = Slice::Of(race.board());
  ASSERT_OK(tablebase.Solve({&first, 1}, Metric::kDtz));
  const ProbedPosition probed = Unwrap(ProbeInFull(tablebase, race, Metric::kDtz));
  const ProbedPosition whole = Unwrap(ProbeInFull(FullSolve(), race, Metric::kDtz));
  EXPECT_TRUE(probed.line_is_cut);
  EXPECT_EQ(probed.evaluation.known, whole.evaluation.known);
  EXPECT_FALSE(probed.line.empty());
  EXPECT_LT(probed.line.size(), whole.line.size());
}

class SyzygyPlan : public testing::Test {
 protected:
  absl::StatusOr<Cost> CostWithFiles(int most_men, std::span<const Slice> slices,
                                     Metric metric = Metric::kDtz) {
    TempFolder folder;
    WriteMockSyzygyFiles(folder, most_men);
    tables_.options().syzygy = most_men == 0 ? nullptr : OpenSyzygy(folder.path(), tables_.path());
    return tables_.Open().Estimate(slices, metric);
  }

  static std::vector<Slice> SliceOf(const char* men) { return {Slice::Of(Fen(men).board())}; }

  ScratchTables tables_;
};

TEST_F(SyzygyPlan, APawnEndingOfSevenMenIsOneTileAndAFewReads) {
  const auto slice = SliceOf("Kh1 Pa5 Pc5 Pe3 - Kh8 Pb3 Pg4");
  EXPECT_TRUE(absl::IsResourceExhausted(CostWithFiles(0, slice).status()));
  const Cost cost = Unwrap(CostWithFiles(7, slice));
  EXPECT_EQ(cost.tiles, 1);
  EXPECT_EQ(cost.tiles_to_read, 10);
}

TEST_F(SyzygyPlan, APromotionPastTheSolversLimitReadsOnlyItsSquare) {
  const auto slice = SliceOf("Kh1 Qa2 Qb2 Pc7 - Kh7 Qa4 Qb4");
  tables_.options().memory_bytes = std::uint64_t{1} << 40;
  EXPECT_TRUE(absl::IsResourceExhausted(CostWithFiles(6, slice).status()));
  const std::uint64_t own = TileIndex::TileCount(slice[0].material);
  const Cost cost = Unwrap(CostWithFiles(7, slice));
  EXPECT_GE(cost.tiles_to_read, 4 * own);
  EXPECT_LT(cost.tiles_to_read, 5 * own);
}

TEST_F(SyzygyPlan, FilesNeverMakeMoreWork) {
  RandomChess random(3);
  std::vector<std::vector<Slice>> requests = {SlicesOf(MaterialNamed("KPvKP")),
                                              SlicesOf(MaterialNamed("KRPvKR"))};
  for (int i = 0; i < 12; ++i) {
    requests.push_back({Slice::Of(random.PositionOf(random.MaterialOf(3)).board())});
  }
  int cheaper = 0;
  for (const std::vector<Slice>& request : requests) {
    const std::uint64_t with_files = Unwrap(CostWithFiles(5, request)).Work();
    const std::uint64_t without = Unwrap(CostWithFiles(0, request)).Work();
    EXPECT_LE(with_files, without) << request.front().Name();
    if (with_files < without) ++cheaper;
  }
  EXPECT_GT(cheaper, 0);
}

TEST_F(SyzygyPlan, NeitherDtmNorOtherRulesUseTheFiles) {
  const auto slice = SliceOf("Kh1 Pa2 - Kh8 Pg7");
  EXPECT_GT(Unwrap(CostWithFiles(4, slice)).tiles_to_read, 0);
  EXPECT_EQ(Unwrap(CostWithFiles(4, slice, Metric::kDtm)).tiles_to_read, 0);
  for (const Rules rules : std::span(kAllRules).subspan(1)) {
    tables_.options().rules = rules;
    EXPECT_EQ(Unwrap(CostWithFiles(4, slice)).tiles_to_read, 0) << RulesName(rules);
  }
}

TEST_F(SyzygyPlan, ADamagedFileStopsTheSolveBeforeAnyWork) {
  TempFolder folder;
  WriteMockSyzygyFiles(folder, 4);
  tables_.options().syzygy = OpenSyzygy(folder.path(), tables_.path());
  Tablebase tablebase = tables_.Open();
  EXPECT_TRUE(FailsWith(tablebase.Solve(SliceOf("Kh1 Pa2 - Kh8 Pg7"), Metric::kDtz), "is damaged"));
  EXPECT_EQ(tablebase.solved_slices(), 0);
}

// Gives lone tiles in which every legal placement is unwon.
class LegalLoneTiles final : public BlockSource {
 public:
  absl::StatusOr<std::shared_ptr<const Block>> Load(const BlockId& id) override {
    if (!IsLoneTile(id)) return absl::OutOfRangeError("");
    const auto block = std::make_shared<Block>(1, Rules::kCodex, Metric::kResult);
    for (const Color turn : kColors) {
      block->At(0, Plane::Unwon(turn, Grade::kFull)) = LegalKings(MenOfLoneTile(id), turn);
    }
    return block;
  }
};

TEST(LoneTile, ComesBackInTheAskersOrientationEvenWithFivePieces) {
  RandomChess random(11);
  LegalLoneTiles source;
  int with_five_pieces = 0;
  for (int i = 0; i < 400; ++i) {
    const Position position = random.PositionOf(random.MaterialOf(i % 2 == 0 ? 5 : 2));
    const Slice slice = Slice::Of(position.board());
    const int pieces = TileIndex::PieceCount(slice.material);
    if (pieces == 3 || pieces == 4) continue;  // Their indexes are slow to build.
    if (pieces == 5) ++with_five_pieces;
    SliceReader reader(source, Orient(slice), Metric::kResult);
    const Board men = position.board().WithoutKings();
    ASSERT_EQ(Unwrap(reader.Find(men)).Read(Plane::Unwon(position.turn(), Grade::kFull)),
              LegalKings(men, position.turn()))
        << ToFen(position);
  }
  EXPECT_GT(with_five_pieces, 20);
}

}  // namespace
}  // namespace miner
