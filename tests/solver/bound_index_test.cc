// Finding bounds among many files, and remembering what was spent on them.
#include "solver/bounds/bound_index.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <fstream>
#include <random>
#include <thread>

#include "absl/strings/str_cat.h"
#include "platform/files/file_faults.h"
#include "platform/files/folder_entries.h"
#include "solver/bounds/bound_inventory.h"
#include "solver/probing/probed_position.h"
#include "solver/proofs/prover.h"
#include "solver/store/lease.h"
#include "tests/solver/scratch_tables.h"
#include "tests/support/literals.h"
#include "tests/support/status.h"

namespace miner {
namespace {

class CallCounter final : public FileFaults {
 public:
  CallCounter() { InjectFileFaults(this); }
  ~CallCounter() override { InjectFileFaults(nullptr); }

  int ErrorFor(FileCall call, const std::filesystem::path& path) override {
    // A listing costs as much as it has files.
    std::error_code none;
    calls += call == FileCall::kListFolder
                 ? std::distance(std::filesystem::directory_iterator(path, none), {})
                 : 1;
    return 0;
  }

  std::atomic<std::ptrdiff_t> calls = 0;
};

// Each has a slice of its own.
Position Blocked(int number) {
  const char file = static_cast<char>('a' + number % 3);
  const char other = static_cast<char>('e' + number / 3 % 4);
  return Fen(absl::StrCat("Kd1 P", std::string(1, file), 2 + number / 12 % 5, " P",
                          std::string(1, other), 2 + number / 60, " - Kd8 P", std::string(1, file),
                          3 + number / 12 % 5, " P", std::string(1, other), 3 + number / 60));
}

// As a job of its own. Gives what it says that it has spent.
std::uint64_t ProveAlone(const TablebaseOptions& options, const Position& position,
                         std::uint64_t budget, const std::string& purpose) {
  Tablebase tablebase(options);
  Prover oracle(tablebase);
  oracle.bounds().ChargeTo(Purpose(purpose), budget);
  return Unwrap(ProveInFull(oracle, position)).spent;
}

std::vector<std::filesystem::path> AllFiles(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> paths;
  for (const FolderEntry& file : FilesBelow(folder)) paths.push_back(file.path);
  return paths;
}

bool IsFound(ScratchTables& tables, const Position& position) {
  BoundIndex index(BoundsFolder(tables.path(), Rules::kCodex), Rules::kCodex, tables);
  const auto entries = index.Find(Orient(Slice::Of(position.board())).stored);
  return std::ranges::any_of(entries, [&](const BoundEntry& entry) {
    return EntryOf(index.PathOf(entry.file)).has_value();
  });
}

TEST(EntryTree, FindsJustTheEntriesOfAKeyThroughAnyMerges) {
  const TempFolder folder;
  std::mt19937_64 random(1895);
  std::set<BoundEntry> all;
  std::unique_ptr<EntryTree> tree;
  for (const int count : {1, 63, 1, 4000, 300}) {
    std::vector<BoundEntry> entries(all.begin(), all.empty() ? all.end() : std::next(all.begin()));
    // Some keys fill several leaves.
    for (int i = 0; i < count; ++i)
      entries.push_back({.key = {1, random() % (i % 2 == 0 ? 4 : 900), 0}, .support = random()});
    std::sort(entries.begin(), entries.end());
    all.insert(entries.begin(), entries.end());
    const std::filesystem::path path = folder.path() / absl::StrCat(all.size(), ".index");
    const EntryTree* const older = tree.get();
    ASSERT_TRUE(WriteEntryTree(path, entries, {&older, tree ? 1U : 0U}, [](const BoundEntry&) {
                  return true;
                }).ok());
    tree = Unwrap(EntryTree::Open(path));
    std::vector<BoundEntry> found;
    for (std::uint64_t key = 0; key < 901; ++key) ASSERT_TRUE(tree->Find({1, key, 0}, found).ok());
    EXPECT_TRUE(std::ranges::equal(found, all));
  }
}

TEST(BoundIndex, LetsAStudyCostNoMoreInAFullStore) {
  ScratchTables tables;
  const auto limit = std::make_shared<StoreLimit>(tables.path());
  std::vector<std::ptrdiff_t> calls;
  for (int batch = 0; batch < 5; ++batch) {
    const CallCounter counter;
    for (int number = 48 * batch; number < 48 * (batch + 1); ++number) {
      TablebaseOptions options = tables.options();
      options.lease = std::make_shared<Lease>(tables.path(), limit, tables);
      ProveAlone(options, Blocked(number), 60, absl::StrCat(number));
    }
    calls.push_back(counter.calls);
  }
  EXPECT_GT(Unwrap(ListBounds(tables.path(), {})).size(), 200U);
  EXPECT_LT(calls.back(), calls.front() * 3 / 2) << testing::PrintToString(calls);
  for (int number = 0; number < 240; ++number) EXPECT_TRUE(IsFound(tables, Blocked(number)));
}

TEST(BoundIndex, IsMadeAgainIfItIsDamagedOrRemoved) {
  ScratchTables tables;
  for (int number = 0; number < 3; ++number)
    ProveAlone(tables.options(), Blocked(number), 60, absl::StrCat(number));
  const std::filesystem::path folder = BoundsFolder(tables.path(), Rules::kCodex) / "index";
  for (const int place : {0, 20, -1, -30}) {
    for (const FolderEntry& file : FilesBelow(folder)) {
      std::string bytes = Unwrap(ReadWholeFile(file.path));
      if (!bytes.empty()) *(place < 0 ? bytes.end() + place : bytes.begin() + place) ^= 0x5A;
      std::ofstream(file.path, std::ios::binary) << bytes;
    }
    for (int number = 0; number < 3; ++number) EXPECT_TRUE(IsFound(tables, Blocked(number)));
  }
  EXPECT_EQ(tables.warnings().size(), 4U);
  std::filesystem::remove_all(folder);
  EXPECT_TRUE(IsFound(tables, Blocked(0)));
}

TEST(BoundIndex, ReadsOldFilesWhereItCannotBeWritten) {
  struct ReadOnly final : FileFaults {
    int ErrorFor(FileCall call, const std::filesystem::path& /*path*/) override {
      return call == FileCall::kCreate || call == FileCall::kMakeFolder ? EROFS : 0;
    }
  } read_only;
  ScratchTables tables;
  std::filesystem::copy(std::filesystem::path(MINER_SOURCE_DIR) / "tests/solver/bounds-format-1",
                        tables.path() / "bounds", std::filesystem::copy_options::recursive);
  const auto files = AllFiles(tables.path());
  InjectFileFaults(&read_only);
  EXPECT_TRUE(IsFound(tables, Fen("Kd5 Pe6 - Ke8")));
  InjectFileFaults(nullptr);
  EXPECT_EQ(AllFiles(tables.path()), files);
}

TEST(ConcurrentBoundIndex, LosesNothingThatJobsSaveAtOnce) {
  ScratchTables tables;
  {
    std::vector<std::jthread> jobs;
    jobs.reserve(4);
    for (int job = 0; job < 4; ++job) {
      jobs.emplace_back([&tables, job] {
        for (int number = job; number < 60; number += 4)
          ProveAlone(tables.options(), Blocked(number), 60, absl::StrCat(number));
      });
    }
  }
  for (int number = 0; number < 60; ++number) EXPECT_TRUE(IsFound(tables, Blocked(number)));
  EXPECT_THAT(tables.warnings(), testing::IsEmpty());
}

TEST(Account, LetsTheSameWorkSpendNothingUntilOneOfItsFilesIsGone) {
  ScratchTables tables;
  const Position position = Fen("Ka1 Pb4 - Kh8 Pg5");
  for (const std::uint64_t budget : {100U, 300U, 1000U, 3000U}) {
    const std::uint64_t spent = ProveAlone(tables.options(), position, budget, "race");
    EXPECT_LE(spent, budget);
    const auto files = AllFiles(tables.path());
    EXPECT_EQ(ProveAlone(tables.options(), position, budget, "race"), spent);
    EXPECT_EQ(AllFiles(tables.path()), files);
  }
  for (const StoredBounds& file : Unwrap(ListBounds(tables.path(), {})))
    std::filesystem::remove(file.path);
  ProveAlone(tables.options(), position, 3000, "race");
  EXPECT_TRUE(IsFound(tables, position));
}

TEST(Account, IsNotKeptOfWorkThatWasStopped) {
  ScratchTables tables;
  const Position position = Fen("Ka1 Pb4 - Kh8 Pg5");
  StopAtPoll stop(300);
  TablebaseOptions options = tables.options();
  options.progress = &stop;
  Tablebase tablebase(options);
  for (const bool is_first : {true, false}) {
    Prover oracle(tablebase);
    oracle.bounds().ChargeTo(Purpose("race"), 3000);
    EXPECT_FALSE(oracle.bounds().IsRepeated());
    EXPECT_TRUE(absl::IsCancelled(ProveInFull(oracle, position).status()));
    EXPECT_EQ(oracle.bounds().spent() > 0, is_first);
  }
}

}  // namespace
}  // namespace miner
