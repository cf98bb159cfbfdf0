#include <gtest/gtest.h>

#include <fstream>
#include <thread>

#include "solver/retrograde/solving_room.h"
#include "solver/store/store.h"
#include "solver/tiles/kept_memory.h"
#include "solver/verify/verification.h"
#include "tests/solver/scratch_tables.h"
#include "tests/support/literals.h"
#include "tests/support/status.h"

namespace miner {
namespace {

constexpr Value kRookMate{Outcome::kWin, Plies(29)};

Value ProbeRookEnding(const ScratchTables& tables) {
  return Unwrap(tables.Open().Probe(Fen("8/8/8/4k3/8/8/8/KR6 w"), Metric::kDtz));
}

std::filesystem::path OnlyFileOf(const ScratchTables& tables, const char* material) {
  const std::vector<StoredTable> listed =
      Unwrap(ListTables(tables.path(), {{MaterialNamed(material)}, {}, {}}));
  return listed.at(0).files.at(0).path;
}

void FlipBits(const std::filesystem::path& path, std::uintmax_t offset, char bits) {
  std::fstream file(path, std::ios::in | std::ios::out | std::ios::binary);
  const auto byte = static_cast<char>(file.seekg(static_cast<std::streamoff>(offset)).get());
  file.seekp(static_cast<std::streamoff>(offset)).put(static_cast<char>(byte ^ bits));
}

std::uint64_t SolveAfresh(const ScratchTables& tables, const char* material,
                          Metric metric = Metric::kDtz) {
  Tablebase tablebase = tables.Open();
  EXPECT_OK(tablebase.Solve(SlicesOf(MaterialNamed(material)), metric));
  return tablebase.solved_slices();
}

TEST(Store, LetsASecondRunSolveNothing) {
  const ScratchTables tables;
  EXPECT_EQ(SolveAfresh(tables, "KPvK"), 29);
  EXPECT_EQ(SolveAfresh(tables, "KvKP"), 0);
  EXPECT_EQ(SolveAfresh(tables, "KPvK", Metric::kResult), 0);
  EXPECT_EQ(SolveAfresh(tables, "KPvK", Metric::kDtm), 29);
}

TEST(Store, KeepsRulesApart) {
  ScratchTables tables;
  SolveAfresh(tables, "KPvK");
  tables.options().rules = Rules::kQueenOnly;
  EXPECT_EQ(SolveAfresh(tables, "KPvK"), 26);
}

TEST(Store, ReportsAndSolvesAgainWhicheverByteIsDamaged) {
  const ScratchTables tables;
  ProbeRookEnding(tables);
  const std::uintmax_t size = std::filesystem::file_size(OnlyFileOf(tables, "KRvK"));
  // Every byte of the header and the index, and a selection of those between.
  for (std::uintmax_t offset = 0; offset < size;
       offset += offset < 16 || offset + 600 > size ? 1U : 499U) {
    if (offset + 600 > size && offset + 90 < size) continue;
    const std::size_t warnings = tables.warnings().size();
    const std::filesystem::path path = OnlyFileOf(tables, "KRvK");
    FlipBits(path, offset, 3);
    ASSERT_EQ(ProbeRookEnding(tables), kRookMate) << offset;
    ASSERT_EQ(tables.warnings().size(), warnings + 1) << offset;
    ASSERT_TRUE(Contains(tables.warnings().back(), path.string() + " is damaged"));
  }
}

TEST(Store, ReportsAndSolvesAgainWhatIsCutShort) {
  const ScratchTables tables;
  ProbeRookEnding(tables);
  for (const std::uintmax_t size : {0U, 20U, 1000U}) {
    std::filesystem::resize_file(OnlyFileOf(tables, "KRvK"), size);
    EXPECT_EQ(ProbeRookEnding(tables), kRookMate);
  }
  EXPECT_EQ(tables.warnings().size(), 3);
}

TEST(Store, SolvesAgainADamagedTableBelowTheRequest) {
  const ScratchTables tables;
  SolveAfresh(tables, "KQvK", Metric::kResult);
  FlipBits(OnlyFileOf(tables, "KQvK"), 30, 1);
  SolveAfresh(tables, "KPvK");
  EXPECT_EQ(tables.warnings().size(), 1);
  EXPECT_TRUE(Unwrap(VerifyTables({tables.path()}, {}, std::nullopt)).IsClean());
}

TEST(Store, DisbelievesAFileInTheWrongFolder) {
  const ScratchTables tables;
  SolveAfresh(tables, "KQvK");
  std::filesystem::rename(OnlyFileOf(tables, "KQvK").parent_path(),
                          FolderOf(tables.path(), Rules::kCodex, MaterialNamed("KRvK")));
  EXPECT_EQ(ProbeRookEnding(tables), kRookMate);
  EXPECT_EQ(tables.warnings().size(), 1);
}

TEST(Store, LeavesAFileOfALaterVersionAlone) {
  const ScratchTables tables;
  ProbeRookEnding(tables);
  const std::filesystem::path path = OnlyFileOf(tables, "KRvK");
  FlipBits(path, 8, 4);
  EXPECT_EQ(ProbeRookEnding(tables), kRookMate);
  EXPECT_TRUE(Contains(tables.warnings().at(0), "later release"));
  EXPECT_TRUE(std::filesystem::exists(path));
}

// The files in tests/solver/format-N stand for what users have stored; they are never rewritten.
TEST(Store, ReadsEveryFormatVersion) {
  for (std::uint64_t version = 1; version <= kTableFormatVersion; ++version) {
    ScratchTables tables;
    std::filesystem::copy(MINER_SOURCE_DIR "/tests/solver/format-" + std::to_string(version),
                          tables.path(), std::filesystem::copy_options::recursive);
    const Verification verification = Unwrap(VerifyTables(tables.options(), {}, 20'000));
    EXPECT_TRUE(verification.IsClean()) << version;
    EXPECT_GT(verification.positions, 50'000);
    EXPECT_EQ(verification.files, 6);
  }
}

TEST(Store, IsSharedByRunsAtTheSameTime) {
  const ScratchTables tables;
  std::thread other([&] { SolveAfresh(tables, "KRvKP"); });
  SolveAfresh(tables, "KRvKP");
  other.join();
  EXPECT_TRUE(tables.warnings().empty());
  Unwrap(PruneTables(tables.path(), {}, Pruning::kUseless));
  EXPECT_EQ(SolveAfresh(tables, "KRvKP"), 0);
  EXPECT_TRUE(Unwrap(VerifyTables({tables.path()}, {}, 2000)).IsClean());
}

TEST(Store, SaysWhereItCannotWrite) {
  TempFolder folder;
  Tablebase tablebase({folder.Write("file", "")});
  EXPECT_TRUE(FailsWith(tablebase.Solve(SlicesOf(MaterialNamed("KQvK")), Metric::kDtz),
                        folder.PathOf("file"), absl::StatusCode::kUnavailable));
}

TEST(Prune, RemovesAPackWithAFlippedBitAndKeepsItsSoundTwin) {
  for (const bool is_first_damaged : {true, false}) {
    const ScratchTables tables;
    SolveAfresh(tables, "KRvK");
    const std::filesystem::path first = OnlyFileOf(tables, "KRvK");
    const std::filesystem::path second = first.parent_path() / "dtz-twin.pack";
    std::filesystem::copy(first, second);
    FlipBits(is_first_damaged ? first : second, 100, 1);
    EXPECT_EQ(Unwrap(PruneTables(tables.path(), {}, Pruning::kUseless)).files, 1);
    EXPECT_EQ(OnlyFileOf(tables, "KRvK"), is_first_damaged ? second : first);
    FlipBits(OnlyFileOf(tables, "KRvK"), 100, 1);
    EXPECT_EQ(Unwrap(PruneTables(tables.path(), {}, Pruning::kUseless)).files, 1);
  }
}

TEST(Store, SolvesAgainWhatWasPrunedWhileItWasOpen) {
  ScratchTables tables;
  tables.options().shared = MakeSharedTables(tables.path(), 1 << 30);
  ASSERT_EQ(SolveAfresh(tables, "KRvK"), 2);
  Unwrap(PruneTables(tables.path(), {}, Pruning::kAll));
  EXPECT_EQ(SolveAfresh(tables, "KRvK"), 2);
  EXPECT_TRUE(tables.warnings().empty());
}

TEST(Memory, KeptByTheSolverComesOffTheCache) {
  ScratchTables tables(Rules::kFiftyMove);
  SolveAfresh(tables, "KQvKR", Metric::kResult);
  SolvingRoom room(std::uint64_t{1} << 30, BlockCache::MakeBlocks(0));
  Store store(tables.path(), Rules::kFiftyMove, tables);
  BlockCache cache(store, Rules::kFiftyMove, room.blocks());
  const Slice slice = Orient({MaterialNamed("KQvKR"), {}}).stored;
  for (std::size_t block = 0; block < 8; ++block)
    ASSERT_OK(cache.Load({slice, Metric::kResult, block}));
  KeptMemory kept;
  kept.Add(1 << 20);
  const std::uint64_t before = cache.bytes();
  room.AllowForKeptMemory();
  EXPECT_EQ(cache.bytes(), before);
  kept.Add(1 << 30);
  room.AllowForKeptMemory();
  EXPECT_LT(cache.bytes(), before);
}

TEST(Memory, TooLittleIsRefusedBeforeAnyWork) {
  ScratchTables tables;
  tables.options().memory_bytes = 40 << 20;
  Tablebase tablebase = tables.Open();
  EXPECT_TRUE(FailsWith(tablebase.Solve(SlicesOf(MaterialNamed("KRBvKR")), Metric::kDtz),
                        "MiB of memory", absl::StatusCode::kResourceExhausted));
  EXPECT_EQ(tablebase.solved_slices(), 0);
}

TEST(Memory, TheLeastThatSufficesGivesTheSameValues) {
  ScratchTables tables;
  const std::vector<Slice> slices = SlicesOf(MaterialNamed("KBBvKN"));
  tables.options().memory_bytes = Unwrap(tables.Open().Estimate(slices, Metric::kDtz)).memory_bytes;
  EXPECT_OK(tables.Open().Solve(slices, Metric::kDtz));
  EXPECT_TRUE(Unwrap(VerifyTables({tables.path()}, {}, 50'000)).IsClean());
}

TEST(BlockCache, CountsABlockAsUnpackedOnceAReaderMayUnpackIt) {
  ScratchTables tables;
  const Slice slice{MaterialNamed("KRvKN"), {}};
  ASSERT_OK(Tablebase({tables.path()}).Solve({&slice, 1}, Metric::kResult));
  Store store(tables.path(), Rules::kCodex, tables);
  BlockCache cache(store, std::uint64_t{64} << 20);
  const BlockId id{slice, Metric::kResult, 0};
  const std::shared_ptr<const Block> block = Unwrap(cache.LoadToPeek(id));
  EXPECT_LT(cache.bytes(), block->bytes() / 2);
  EXPECT_EQ(Unwrap(cache.Load(id)), block);
  EXPECT_EQ(cache.bytes(), block->bytes());
  EXPECT_EQ(Unwrap(cache.LoadToPeek(id)), block);
  EXPECT_EQ(cache.bytes(), block->bytes());
}

}  // namespace
}  // namespace miner
