// Jobs that use one set of tables at once. The preset "races" runs these under ThreadSanitizer.
#include <gtest/gtest.h>

#include <future>

#include "platform/files/file_faults.h"
#include "solver/verify/verification.h"
#include "tests/solver/scratch_tables.h"
#include "tests/support/literals.h"
#include "tests/support/status.h"

namespace miner {
namespace {

// Holds up the first solve of a material as it stores its slice, so that it lasts as long as a test
// likes. By then it has its claim and its memory.
class HeldSolve final : public FileFaults {
 public:
  explicit HeldSolve(std::string material) : material_(std::move(material)) {
    InjectFileFaults(this);
  }
  ~HeldSolve() override { InjectFileFaults(nullptr); }

  void AwaitArrival() { arrival_.get_future().wait(); }
  void Release(int error) { release_.set_value(error); }

  int ErrorFor(FileCall call, const std::filesystem::path& path) override {
    // The first write is the pack's header.
    if (call != FileCall::kWrite || path.parent_path().filename() != material_ || ++writes_ != 2) {
      return 0;
    }
    arrival_.set_value();
    std::future<int> error = release_.get_future();
    if (error.wait_for(std::chrono::minutes(3)) == std::future_status::ready) return error.get();
    ADD_FAILURE() << "a job is stuck behind " << material_;
    return EIO;
  }

 private:
  std::string material_;
  std::atomic<int> writes_ = 0;
  std::promise<void> arrival_;
  std::promise<int> release_;
};

class ConcurrentTables : public testing::Test {
 protected:
  using Solved = absl::StatusOr<std::uint64_t>;

  ConcurrentTables() { ShareMemory(std::uint64_t{1} << 30); }

  void ShareMemory(std::uint64_t bytes) {
    tables_.options().shared = MakeSharedTables(tables_.path(), bytes);
  }

  // Enough to solve this and nothing else of its size.
  void ShareLeastMemoryFor(const char* material) {
    ShareMemory(Unwrap(tables_.Open().Estimate(SlicesOf(MaterialNamed(material)), Metric::kResult))
                    .memory_bytes);
  }

  std::future<Solved> Start(const char* material, Metric metric, Progress* progress = nullptr) {
    TablebaseOptions options = tables_.options();
    if (progress != nullptr) options.progress = progress;
    return std::async(std::launch::async, [=]() -> Solved {
      Tablebase tablebase(options);
      const absl::Status status = tablebase.Solve(SlicesOf(MaterialNamed(material)), metric);
      return status.ok() ? Solved(tablebase.solved_slices()) : status;
    });
  }

  void ExpectSoundTables() {
    EXPECT_TRUE(Unwrap(VerifyTables(tables_.options(), {}, 500)).IsClean());
    EXPECT_TRUE(tables_.warnings().empty());
    EXPECT_TRUE(tables_.Leftovers().empty());
  }

  ScratchTables tables_;
};

TEST_F(ConcurrentTables, SolveEachSliceOnce) {
  const std::uint64_t slices =
      Unwrap(tables_.Open().Estimate(SlicesOf(MaterialNamed("KRvKP")), Metric::kDtm)).slices;
  std::array<std::future<Solved>, 4> jobs;
  for (auto& job : jobs) job = Start("KRvKP", Metric::kDtm);
  std::uint64_t solved = 0;
  for (auto& job : jobs) solved += Unwrap(job.get());
  EXPECT_EQ(solved, slices);
  ExpectSoundTables();
}

TEST_F(ConcurrentTables, AnswerStoredAndSmallOnesWhileASolveHoldsAllTheMemory) {
  ShareLeastMemoryFor("KNNvKB");
  ASSERT_OK(Start("KRvK", Metric::kDtz).get());
  HeldSolve held("KNNvKB");
  std::future<Solved> large = Start("KNNvKB", Metric::kResult);
  held.AwaitArrival();
  Tablebase tablebase = tables_.Open();
  EXPECT_EQ(Unwrap(tablebase.Probe(Fen("8/8/8/4k3/8/8/8/KR6 w"), Metric::kDtz)).depth, Plies(29));
  EXPECT_EQ(Unwrap(tablebase.Probe(Fen("Kb6 Pc6 - Ka1 Rd5"), Metric::kDtz)).outcome, Outcome::kWin);
  held.Release(0);
  EXPECT_OK(large.get());
  ExpectSoundTables();
}

TEST_F(ConcurrentTables, LetLargeSolvesTakeTurnsAtTheMemory) {
  ShareLeastMemoryFor("KNNvKB");
  HeldSolve held("KNNvKB");
  std::future<Solved> first = Start("KNNvKB", Metric::kResult);
  held.AwaitArrival();
  ASSERT_OK(Start("KNNvK", Metric::kResult).get());
  ASSERT_OK(Start("KNvKN", Metric::kResult).get());

  // It can be stopped in the queue, and has begun no pack there.
  StopAtPoll stop(20);
  EXPECT_TRUE(absl::IsCancelled(Start("KNNvKN", Metric::kResult, &stop).get().status()));
  EXPECT_FALSE(exists(FolderOf(tables_.path(), Rules::kCodex, MaterialNamed("KNNvKN"))));

  std::future<Solved> second = Start("KNNvKN", Metric::kResult);
  held.Release(0);
  EXPECT_OK(first.get());
  EXPECT_EQ(Unwrap(second.get()), 1);
  ExpectSoundTables();
}

TEST_F(ConcurrentTables, PassTheSliceOfAFailedJobToOneThatWaits) {
  HeldSolve held("KRvK");
  std::future<Solved> failing = Start("KRvK", Metric::kDtz);
  held.AwaitArrival();
  std::future<Solved> waiting = Start("KRvK", Metric::kDtz);
  StopAtPoll stop(10);
  EXPECT_TRUE(absl::IsCancelled(Start("KRvK", Metric::kDtz, &stop).get().status()));
  held.Release(EIO);
  EXPECT_EQ(ErrorNumberOf(failing.get().status()), EIO);
  EXPECT_EQ(Unwrap(waiting.get()), 1);
  ExpectSoundTables();
}

TEST_F(ConcurrentTables, KeepRulesApartInOneCache) {
  const auto start = [this](Rules rules) {
    TablebaseOptions options = tables_.options();
    options.rules = rules;
    return std::async(std::launch::async, [options] {
      return Unwrap(Tablebase(options).Probe(Fen("Ka6 Pa5 - Ka8"), Metric::kDtz)).outcome;
    });
  };
  auto codex = start(Rules::kCodex);
  auto half = start(Rules::kStalemateHalf);
  EXPECT_EQ(start(Rules::kStalemateWins).get(), Outcome::kWin);
  EXPECT_EQ(half.get(), Outcome::kLesserWin);
  EXPECT_EQ(codex.get(), Outcome::kDraw);
}

}  // namespace
}  // namespace miner
