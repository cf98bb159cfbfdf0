// What the store's limit drops, and what it must leave.
#include "solver/store/store_limit.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <fstream>

#include "solver/store/inventory.h"
#include "solver/store/lease.h"
#include "solver/tables/kept_tables.h"
#include "tests/solver/scratch_tables.h"
#include "tests/support/literals.h"
#include "tests/support/status.h"
#include "tests/support/tables.h"

namespace miner {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class LimitedStore : public testing::Test {
 protected:
  // With tables and a limit of its own, as in another process.
  Tablebase Job(std::uint64_t limit = kNoStoreLimit, Progress* progress = nullptr) {
    TablebaseOptions options = scratch_.options();
    options.lease = std::make_shared<Lease>(path(), std::make_shared<StoreLimit>(path(), limit),
                                            progress != nullptr ? *progress : scratch_);
    options.caches = true;
    return Tablebase(options);
  }

  static Slice SliceNamed(std::string_view material) { return {MaterialNamed(material), {}}; }

  static absl::Status Solve(Tablebase&& tablebase, std::string_view material) {
    return Solve(tablebase, material);
  }
  static absl::Status Solve(Tablebase& tablebase, std::string_view material) {
    return tablebase.Solve({{SliceNamed(material)}}, Metric::kDtz);
  }

  // As if an hour had passed.
  void Age() const {
    for (const FolderEntry& file : FilesBelow(path() / "tables"))
      std::filesystem::last_write_time(file.path, file.modified - std::chrono::hours(1));
  }

  [[nodiscard]] std::vector<std::string> Stored() const {
    std::vector<std::string> names;
    for (const StoredTable& table : Unwrap(ListTables(path(), {}))) {
      if (table.kind.metric == Metric::kDtz) names.push_back(table.kind.material.Name());
    }
    return names;
  }

  [[nodiscard]] Trimming TrimTo(std::uint64_t limit) const {
    return Unwrap(StoreLimit(path(), limit).Enforce());
  }

  [[nodiscard]] const std::filesystem::path& path() const { return scratch_.path(); }

  ScratchTables scratch_;
};

TEST_F(LimitedStore, DropsWhatWasUnusedForLongest) {
  for (const char* material : {"KQvKR", "KRvKB", "KRvKN", "KQvKR"}) {
    Age();
    ASSERT_TRUE(Solve(Job(), material).ok());
  }
  EXPECT_THAT(scratch_.warnings(), IsEmpty());
  const auto bytes_of = [&](const char* material) {
    return Unwrap(ListTables(path(), {{MaterialNamed(material)}, {}, {}})).at(0).Bytes();
  };
  const std::uint64_t limit = bytes_of("KQvKR") + bytes_of("KRvKN") + bytes_of("KRvKB");
  EXPECT_GT(TrimTo(limit).dropped, 0U);
  EXPECT_LE(MeasureStore(path()).droppable, limit);
  EXPECT_THAT(Stored(), testing::Not(testing::Contains("KRvKB")));
  EXPECT_THAT(Stored(), testing::Contains("KQvKR"));
}

TEST_F(LimitedStore, LeavesWhatAnotherJobIsUsingUntilItEnds) {
  for (const char* material : {"KQvK", "KRvK"}) ASSERT_TRUE(Solve(Job(), material).ok());
  {
    Tablebase running = Job();
    ASSERT_TRUE(Solve(running, "KRvK").ok());
    ASSERT_TRUE(Solve(running, "KBBvK").ok());
    Age();
    EXPECT_TRUE(TrimTo(1).is_over);
    EXPECT_THAT(Stored(), ElementsAre("KRvK", "KBBvK"));
  }
  EXPECT_FALSE(TrimTo(1).is_over);
  EXPECT_THAT(Stored(), IsEmpty());
  EXPECT_THAT(FilesBelow(path() / "in-use"), IsEmpty());
}

TEST_F(LimitedStore, SolvesNothingTwiceInAJobThatPassesItAndSaysSoOnce) {
  const ScratchTables empty;
  Tablebase roomy = empty.Open();
  const Slice slice = Slice::Of(Fen("Ka1 Pb6 - Kh8 Pg3").board());
  const std::uint64_t slices = Unwrap(roomy.Estimate({&slice, 1}, Metric::kDtz)).slices;
  {
    Tablebase job = Job(1000);
    ASSERT_TRUE(job.Solve({&slice, 1}, Metric::kDtz).ok());
    EXPECT_EQ(job.solved_slices(), slices);
  }
  EXPECT_THAT(scratch_.warnings(),
              ElementsAre(HasSubstr("needs more than"), HasSubstr("limit of 1000 B")));
  EXPECT_EQ(MeasureStore(path()).droppable, 0U);
}

TEST_F(LimitedStore, LetsALongJobDropWhatItsEarlierQuestionsUsed) {
  Tablebase job = Job(1);
  const Position position = Fen("Ka1 Rb2 - Kh8");
  for (int round = 0; round < 2; ++round) {
    ASSERT_TRUE(Solve(job, "KRvK").ok());
    EXPECT_THAT(Stored(), ElementsAre("KRvK"));
    job.ReleaseFiles();
    EXPECT_THAT(Stored(), IsEmpty());
    EXPECT_EQ(Unwrap(job.Probe(position, Metric::kDtz)),
              Unwrap(TestTables().Probe(position, Metric::kDtz)));
  }
}

TEST_F(LimitedStore, LeavesAStoppedJobItsTables) {
  struct Stopper final : Progress {
    [[nodiscard]] bool IsStopped() const override { return is_stopped; }
    bool is_stopped = false;
  } stopper;
  {
    Tablebase job = Job(1, &stopper);
    ASSERT_TRUE(Solve(job, "KRvK").ok());
    stopper.is_stopped = true;
  }
  EXPECT_THAT(Stored(), ElementsAre("KRvK"));
}

TEST_F(LimitedStore, NeverDropsWhatWasAskedForNorAnyOtherFile) {
  ASSERT_TRUE(Solve(scratch_.Open(), "KBBvK").ok());
  for (const char* material : {"KQvKR", "KRvKN"}) ASSERT_TRUE(Solve(Job(), material).ok());
  Tablebase reader = Job();
  ASSERT_TRUE(Solve(reader, "KRvKN").ok());
  ASSERT_TRUE(KeepTables(scratch_.options(), {{SliceNamed("KRvKN")}}, Metric::kDtz).ok());
  const std::vector<std::filesystem::path> others = {
      path() / "library.sqlite", path() / "tables/notes.txt", path() / "my.bounds"};
  for (const std::filesystem::path& file : others) std::ofstream(file) << "mine";

  EXPECT_GT(TrimTo(1).dropped, 0U);
  EXPECT_THAT(Stored(), ElementsAre("KBBvK", "KRvKN"));
  for (const std::filesystem::path& file : others) EXPECT_TRUE(std::filesystem::exists(file));
  // It finds them under their new names, with all below them.
  for (const char* men : {"Ka1 Rb2 - Kh8 Nf5", "Ka1 Rb2 - Kh8"})
    EXPECT_TRUE(reader.Probe(Fen(men), Metric::kResult).ok());
  EXPECT_EQ(reader.solved_slices(), 0U);
}

TEST_F(LimitedStore, NeverDropsTheTablesOfAnEarlierRelease) {
  std::filesystem::copy(std::filesystem::path(MINER_SOURCE_DIR) / "tests/solver/format-3", path(),
                        std::filesystem::copy_options::recursive);
  const std::size_t tables = Unwrap(ListTables(path(), {})).size();
  ASSERT_GT(tables, 0U);
  EXPECT_EQ(TrimTo(1).dropped, 0U);
  EXPECT_EQ(Unwrap(ListTables(path(), {})).size(), tables);
}

TEST_F(LimitedStore, PrunesNoKeptTableForTheSakeOfOneThatMayBeDropped) {
  ASSERT_TRUE(scratch_.Open().Solve({{SliceNamed("KRvK")}}, Metric::kResult).ok());
  ASSERT_TRUE(Solve(Job(), "KRvK").ok());
  EXPECT_EQ(Unwrap(PruneTables(path(), {}, Pruning::kUseless)).files, 0U);
}

TEST_F(LimitedStore, HasItsOwnLimitAndDropsNothingIfThatCannotBeRead) {
  ASSERT_TRUE(Solve(Job(), "KRvK").ok());
  EXPECT_EQ(Unwrap(StoreLimit(path()).Bytes()), kDefaultStoreLimit);
  ASSERT_TRUE(StoreLimit(path()).Set(1).ok());
  EXPECT_EQ(Unwrap(StoreLimit(path()).Bytes()), 1U);
  EXPECT_EQ(Unwrap(StoreLimit(path(), 7).Bytes()), 7U);
  std::ofstream(path() / "store-limit") << "miner store limit 2\n1\n";
  EXPECT_THAT(std::string(StoreLimit(path()).Enforce().status().message()),
              HasSubstr("store-limit"));
  EXPECT_THAT(Stored(), ElementsAre("KRvK"));
}

}  // namespace
}  // namespace miner
