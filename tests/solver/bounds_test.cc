// Bounds against whole tables, against the plain solver, and against their own successors.
#include "solver/bounds/bounds.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <fstream>

#include "chess/notation/fen.h"
#include "chess/play/legal_moves.h"
#include "platform/threads/threads.h"
#include "solver/bounds/bound_inventory.h"
#include "solver/bounds/bound_store.h"
#include "solver/probing/probed_position.h"
#include "solver/proofs/prover.h"
#include "solver/tiles/tile_index.h"
#include "solver/verify/verification.h"
#include "tests/plain/plain_solver.h"
#include "tests/solver/scratch_tables.h"
#include "tests/support/literals.h"
#include "tests/support/random_chess.h"
#include "tests/support/status.h"
#include "tests/support/tables.h"

namespace miner {
namespace {

Slice SliceOf(std::string_view men) { return Slice::Of(Fen(men).board()); }

void ForEachTile(const Slice& slice, Query::TileVisit visit) {
  const TileIndex& index = TileIndex::For(slice.material);
  for (std::size_t tile = 0; tile < index.size(); ++tile) {
    const std::optional<Board> men = index.Men(tile, slice);
    if (!men) continue;
    for (const Color to_move : kColors) visit(*men, to_move, LegalKings(*men, to_move));
  }
}

Settlement RefineAll(Bounds& bounds, const Slice& slice, std::uint64_t budget) {
  bounds.ChargeTo(Purpose("all"), budget);
  return Unwrap(bounds.Refine({{&slice, 1}, ForEachTile, Metric::kDtz}));
}

// Gives the number of positions whose DTZ is open.
int ExpectEnclosed(Bounds& bounds, const Slice& slice) {
  int open = 0;
  ForEachTile(slice, [&](const Board& men, Color to_move, const Tile& legal) {
    const auto truth = Unwrap(TestTables(bounds.rules()).ProbeTile(men, to_move, Metric::kDtz));
    Tile rest = legal;
    const auto check = [&](const Knowledge& known, const Tile& kings) {
      EXPECT_EQ(kings & rest, kings);
      rest -= kings;
      if (!known.Exact(Metric::kDtz)) open += kings.Count();
      for (const auto& [value, same] : truth) {
        if (!(kings & same).Any()) continue;
        EXPECT_TRUE(known.Allows(value.outcome) && known.fewest <= value.depth &&
                    value.depth <= known.most.value_or(value.depth))
            << ToFen(PositionsOf(men, kings & same, to_move).front());
      }
    };
    EXPECT_TRUE(bounds.VisitTile(men, to_move, Metric::kDtz, check).ok());
    EXPECT_FALSE(rest.Any());
  });
  return open;
}

Verification Verified(ScratchTables& tables, std::uint64_t sample) {
  return Unwrap(VerifyTables(tables.options(), {}, sample));
}

void ExpectEnclosedAtEveryBudget(Rules rules, const Slice& slice) {
  SCOPED_TRACE(slice.Name() + " under " + RulesName(rules));
  ScratchTables tables(rules);
  const Tablebase tablebase = tables.Open();
  int open = std::numeric_limits<int>::max();
  for (std::uint64_t budget = 30;; budget *= 4) {
    // A new handle each time, so that each budget goes on from what is on disk.
    Bounds bounds(tablebase);
    const Settlement end = RefineAll(bounds, slice, budget);
    EXPECT_LE(bounds.spent(), budget);
    const int before = std::exchange(open, ExpectEnclosed(bounds, slice));
    EXPECT_LE(open, before);
    ASSERT_EQ(open == 0, end == Settlement::kSettled);
    ASSERT_TRUE(bounds.Save().ok());
    if (end == Settlement::kSettled) break;
    ASSERT_LT(budget, 100'000'000U);
  }
  const Verification verification = Verified(tables, 300);
  EXPECT_GT(verification.positions, 0U);
  EXPECT_EQ(verification.wrong_values + verification.unsupported_bounds, 0U);
}

TEST(Bounds, EncloseWholeTablesAtEveryBudgetAndMeetInTheEnd) {
  RandomChess random(1851);
  for (const Rules rules : {Rules::kCodex, Rules::kQueenOnly, Rules::kStalemateWins}) {
    for (const char* material : {"KPvKP", "KRvKP", "KPPvK"})
      ExpectEnclosedAtEveryBudget(rules,
                                  Slice::Of(random.PositionOf(MaterialNamed(material)).board()));
  }
}

TEST(Bounds, AllowForEnPassantLikePiecesAndNoPawns) {
  for (const char* men :
       {"Ka1 Pd2 - Kh8 Pe4", "Ka1 Pa5 - Kh8 Pb7", "Ka1 Nc3 Nc4 - Kh8 Pg2", "Ka1 Rb3 - Kh8 Nf5"})
    ExpectEnclosedAtEveryBudget(Rules::kCodex, SliceOf(men));
}

TEST(Bounds, AgreeWithTheirSuccessorsWhileMuchIsStillOpen) {
  for (const std::uint64_t budget : {3000U, 30'000U}) {
    ScratchTables tables;
    const Tablebase tablebase = tables.Open();
    Bounds bounds(tablebase);
    ASSERT_EQ(RefineAll(bounds, SliceOf("Ka1 Pb5 Pg2 - Kh8 Pa7 Ph4"), budget),
              Settlement::kOverBudget);
    ASSERT_TRUE(bounds.Save().ok());
    const Verification verification = Verified(tables, 200);
    EXPECT_GT(verification.positions, 10'000U);
    EXPECT_EQ(verification.wrong_values + verification.unsupported_bounds, 0U);
  }
}

TEST(Bounds, AreFaultedWhereTheirSuccessorsContradictThem) {
  ScratchTables tables;
  const Tablebase tablebase = tables.Open();
  const Slice early = SliceOf("Ka1 Pb2 - Kh8");
  const Slice late = SliceOf("Ka1 Pb6 - Kh8");
  {
    Bounds bounds(tablebase);
    ASSERT_EQ(RefineAll(bounds, early, kNoLimit), Settlement::kSettled);
  }
  BoundStore store(*tablebase.options().shared, Rules::kCodex, tables);
  const Claim claim = Claim::SureWins(Color::kWhite);
  BoundTable forged = *store.Find(late).known->Table(claim, Metric::kResult);
  KnownSlice& victim = *store.Find(early).known;
  forged.contents.pawns = victim.slice().pawns;
  forged.is_exact = true;
  forged.success = forged.claim.aim == Aim::kWin ? 1 << 20 : -(1 << 20);
  ASSERT_TRUE(Unwrap(store.FileFor(Aim::kWin))->TakeOver(forged).ok());
  store.Add(victim, forged);
  ASSERT_TRUE(store.Save().ok());
  EXPECT_GT(Verified(tables, 100'000).wrong_values, 0U);
}

TEST(Prover, GivesThePlainSolversValueOrRefuses) {
  RandomChess random(1922);
  int answers = 0;
  int refusals = 0;
  for (const std::uint64_t budget : {200U, 2000U, 1'000'000U}) {
    const ScratchTables tables;
    Tablebase tablebase = tables.Open();
    Prover oracle(tablebase);
    oracle.bounds().ChargeTo(Purpose("play"), budget);
    for (int game = 0; game < 10; ++game) {
      Position position = Fen(game % 2 == 0 ? "Kf3 Pa2 - Kf6 Pb4" : "Kc3 Ph5 - Kc6 Pg7");
      for (int ply = 0; ply < 8 && position.board().Of(Role::kPawn).Several(); ++ply) {
        const absl::StatusOr<Value> value = oracle.Probe(position, Metric::kDtz);
        ++(value.ok() ? answers : refusals);
        ASSERT_TRUE(value.ok() || IsOutOfReach(value.status()));
        const Value truth = Unwrap(TestTables().Probe(position, Metric::kDtz));
        EXPECT_EQ(value.value_or(truth), truth) << ToFen(position);
        EXPECT_TRUE(Unwrap(oracle.Look(position, Metric::kDtz)).Allows(truth.outcome));
        position = position.After(random.MoveIn(position).value());
      }
    }
    const Position blocked = Fen("Kc3 Pb4 - Kd7 Pb5");
    const Value plain = Unwrap(PlainSolver::Shared().Probe(blocked, Metric::kDtz));
    EXPECT_EQ(oracle.Probe(blocked, Metric::kDtz).value_or(plain), plain);
    EXPECT_EQ(tablebase.solved_slices(), 0U);
  }
  EXPECT_GT(answers, 50);
  EXPECT_GT(refusals, 10);
}

TEST(Prover, ProvesAPositionWhoseTablesAreBeyondTheSolver) {
  const ScratchTables tables;
  Tablebase tablebase = tables.Open();
  // The breakthrough of three pawns against three, as every primer has it.
  const Position position = Fen("7k/ppp5/8/PPP5/8/8/8/7K w");
  const Slice slice = Slice::Of(position.board());
  ASSERT_GT(Unwrap(tablebase.Estimate({&slice, 1}, Metric::kDtz)).Work(), kMostTilesUnasked);
  Prover oracle(tablebase);
  oracle.bounds().ChargeTo(Purpose("breakthrough"), kDefaultSolvingBudget);
  oracle.AllowOnePartIn(1);
  EXPECT_TRUE(Unwrap(oracle.Gets(Play(position, "b6"), Color::kWhite, Outcome::kWin)));
}

TEST(Bounds, CostNothingWhenAskedAgainAndNeverPassForTables) {
  ScratchTables tables;
  Tablebase tablebase = tables.Open();
  const Slice slice = SliceOf("Ka1 Pb5 - Kh8 Pg4");
  std::uint64_t spent = 0;
  {
    Bounds bounds(tablebase);
    ASSERT_EQ(RefineAll(bounds, slice, kNoLimit), Settlement::kSettled);
    spent = bounds.spent();
  }
  Bounds again(tablebase);
  EXPECT_EQ(RefineAll(again, slice, kNoLimit), Settlement::kSettled);
  EXPECT_TRUE(again.IsRepeated());
  EXPECT_EQ(again.spent(), spent);
  EXPECT_TRUE(Unwrap(ListTables(tables.path(), {})).empty());
  EXPECT_EQ(Unwrap(ListBounds(tables.path(), {})).size(), 1U);
  EXPECT_EQ(Unwrap(PruneBounds(tables.path(), {}, Pruning::kUseless)).files, 0U);
  ASSERT_TRUE(tablebase.Solve({&slice, 1}, Metric::kDtz).ok());
  EXPECT_EQ(
      Unwrap(PruneBounds(tables.path(), {.materials = {slice.material}, .rules = {}, .metric = {}},
                         Pruning::kAll))
          .files,
      1U);
}

TEST(Bounds, LeaveNoBlocksInTheCacheThatJobsShare) {
  const ScratchTables tables;
  const Tablebase tablebase = tables.Open();
  const BlockCache::Blocks& blocks = *tablebase.options().shared->room().blocks();
  {
    Bounds bounds(tablebase);
    RefineAll(bounds, SliceOf("Ka1 Pb5 - Kh8 Pg4"), 3000);
    EXPECT_GT(BlockCache::BytesOf(blocks), 0U);
  }
  EXPECT_EQ(BlockCache::BytesOf(blocks), 0U);
}

TEST(Bounds, DoNotDependOnTheNumberOfThreads) {
  std::vector<std::pair<std::uint64_t, std::vector<std::pair<Knowledge, int>>>> outcomes;
  for (const int threads : {1, 3}) {
    const auto run = [&outcomes] {
      const ScratchTables tables;
      const Tablebase tablebase = tables.Open();
      Bounds bounds(tablebase);
      const Position position = Fen("Ka1 Pb5 Pc4 - Kh8 Pg4");
      RefineAll(bounds, Slice::Of(position.board()), 20'000);
      auto& [spent, parts] = outcomes.emplace_back();
      spent = bounds.spent();
      return bounds.VisitTile(position.board().WithoutKings(), Color::kWhite, Metric::kDtz,
                              [&list = parts](const Knowledge& known, const Tile& kings) {
                                list.emplace_back(known, kings.Count());
                              });
    };
    ASSERT_TRUE(RunOnThreads(threads, run).ok());
  }
  EXPECT_EQ(outcomes[0], outcomes[1]);
}

TEST(Bounds, AreSolvedAgainWhereverTheirFileIsDamaged) {
  const Slice slice = SliceOf("Ka1 Pb5 - Kh8 Pg4");
  ScratchTables sound;
  const Tablebase first = sound.Open();
  {
    Bounds bounds(first);
    RefineAll(bounds, slice, 3000);
  }
  const StoredBounds file = Unwrap(ListBounds(sound.path(), {})).at(0);
  RandomChess random(1895);
  int noticed = 0;
  for (const std::uint64_t place :
       {std::uint64_t{0}, std::uint64_t{8}, file.bytes - 1, file.bytes - 40, file.bytes - 2000,
        std::uint64_t{16} + random.Below(200)}) {
    ScratchTables tables;
    const std::filesystem::path copy = BoundsFolder(tables.path(), Rules::kCodex) / "a.bounds";
    std::filesystem::create_directories(copy.parent_path());
    std::string bytes = Unwrap(ReadWholeFile(file.path));
    bytes[place] = static_cast<char>(bytes[place] ^ 0x5A);
    std::ofstream(copy, std::ios::binary) << bytes;
    const Tablebase tablebase = tables.Open();
    Bounds bounds(tablebase);
    EXPECT_EQ(RefineAll(bounds, slice, kNoLimit), Settlement::kSettled);
    EXPECT_EQ(ExpectEnclosed(bounds, slice), 0);
    noticed += tables.warnings().empty() ? 0 : 1;
  }
  EXPECT_GE(noticed, 4);
}

TEST(Bounds, StayTrueWhereverAStopComes) {
  const Slice slice = SliceOf("Ka1 Pb5 - Kh8 Pg4");
  ScratchTables tables;
  for (std::int64_t poll = 1; poll < 20'000; poll *= 3) {
    StopAtPoll stop(poll);
    tables.options().progress = &stop;
    const Tablebase tablebase = tables.Open();
    Bounds bounds(tablebase);
    bounds.ChargeTo(Purpose("all"), kNoLimit);
    const auto end = bounds.Refine({{&slice, 1}, ForEachTile, Metric::kDtz});
    EXPECT_TRUE(end.ok() || absl::IsCancelled(end.status()));
    ExpectEnclosed(bounds, slice);
  }
}

TEST(Bounds, OfTheFirstFormatAreStillRead) {
  ScratchTables tables;
  std::filesystem::copy(std::filesystem::path(MINER_SOURCE_DIR) / "tests/solver/bounds-format-1",
                        tables.path() / "bounds", std::filesystem::copy_options::recursive);
  const Tablebase tablebase = tables.Open();
  Bounds bounds(tablebase);
  EXPECT_EQ(Unwrap(bounds.Look(Fen("Kd5 Pe6 - Ke8"), Metric::kDtz)).Exact(Metric::kDtz),
            Unwrap(PlainSolver::Shared().Probe(Fen("Kd5 Pe6 - Ke8"), Metric::kDtz)));
  ExpectEnclosed(bounds, SliceOf("Kd5 Pe6 - Ke8"));
  EXPECT_THAT(tables.warnings(), testing::IsEmpty());
}

}  // namespace
}  // namespace miner
