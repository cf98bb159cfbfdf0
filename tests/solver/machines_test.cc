// A store that several machines share, whose locks and reads cannot be relied on.
#include <gtest/gtest.h>

#include <fstream>
#include <set>

#include "platform/files/draft.h"
#include "platform/files/file_faults.h"
#include "solver/store/inventory.h"
#include "tests/solver/scratch_tables.h"
#include "tests/support/literals.h"
#include "tests/support/status.h"

namespace miner {
namespace {

namespace fs = std::filesystem;

class Share final : public FileFaults {
 public:
  using Rule = std::function<int(FileCall, const fs::path&)>;
  explicit Share(Rule rule) : rule_(std::move(rule)) { InjectFileFaults(this); }
  ~Share() override { InjectFileFaults(nullptr); }

  int ErrorFor(FileCall call, const fs::path& path) override {
    const std::lock_guard lock(mutex_);
    return rule_(call, path);
  }

 private:
  std::mutex mutex_;
  Rule rule_;
};

class SharedStore : public testing::Test {
 protected:
  std::uint64_t SolveRook() {
    Tablebase tablebase = tables_.Open();
    EXPECT_OK(tablebase.Solve(SlicesOf(MaterialNamed("KRvK")), Metric::kDtz));
    return tablebase.solved_slices();
  }

  ScratchTables tables_;
  fs::path folder_ = FolderOf(tables_.path(), Rules::kCodex, MaterialNamed("KRvK"));
};

TEST_F(SharedStore, KeepsAnotherMachinesDraftUntilItHasLainForADay) {
  fs::create_directories(folder_);
  const fs::path draft = folder_ / "dtz-1.on-another-node.part";
  std::ofstream(draft) << "its lock cannot be seen from here";
  SolveRook();
  ASSERT_OK(PruneTables(tables_.path(), {}, Pruning::kUseless));
  EXPECT_TRUE(fs::exists(draft));
  fs::last_write_time(draft, fs::last_write_time(draft) - std::chrono::hours(25));
  SolveRook();
  EXPECT_FALSE(fs::exists(draft));
}

TEST_F(SharedStore, KeepsADraftThatCouldNotBeLocked) {
  std::optional<Draft> draft;
  {
    const Share share(
        [](FileCall call, const fs::path&) { return call == FileCall::kLock ? ENOLCK : 0; });
    draft = Unwrap(Draft::Beside(folder_ / "other.txt"));
  }
  ASSERT_OK(draft->file()->WriteAt(0, std::as_bytes(std::span("text"))));
  SolveRook();
  EXPECT_OK(draft->Publish());
}

TEST_F(SharedStore, SyncsEachPackBeforeItIsNamed) {
  std::set<fs::path> synced;
  int named = 0;
  const Share share([&](FileCall call, const fs::path& path) {
    if (call == FileCall::kSync) synced.insert(path.stem().stem());
    if (call == FileCall::kRename) named += synced.contains(path.stem()) ? 1 : -100;
    return 0;
  });
  EXPECT_EQ(SolveRook(), 2);
  EXPECT_EQ(named, 2);
}

TEST_F(SharedStore, KeepsAPackThatReadsAsDamagedOnce) {
  SolveRook();
  const fs::path pack = Unwrap(ListFolder(folder_)).at(0);
  const std::string whole = Unwrap(ReadWholeFile(pack));
  // It is cut short at one opening: for its index, or for a block.
  for (const int bad_opening : {1, 2}) {
    for (const bool prunes : {false, true}) {
      int openings = 0;
      const Share share([&](FileCall call, const fs::path& path) {
        if (call == FileCall::kOpen && path == pack)
          std::ofstream(pack, std::ios::binary) << (++openings == bad_opening ? "miner" : whole);
        return 0;
      });
      if (prunes) {
        EXPECT_EQ(Unwrap(PruneTables(tables_.path(), {}, Pruning::kUseless)).files, 0);
      } else {
        ASSERT_OK(tables_.Open().Probe(Fen("8/8/8/4k3/8/8/8/KR6 w"), Metric::kDtz));
      }
      EXPECT_GT(openings, bad_opening);
      EXPECT_TRUE(fs::exists(pack));
    }
  }
  EXPECT_TRUE(tables_.warnings().empty());
}

}  // namespace
}  // namespace miner
