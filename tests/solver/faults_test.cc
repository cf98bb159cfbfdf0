// Solves that are stopped, or whose disk lets them down.
#include <gtest/gtest.h>

#include "solver/values/refusal.h"
#include "solver/verify/verification.h"
#include "tests/solver/scratch_tables.h"
#include "tests/support/file_faults.h"
#include "tests/support/literals.h"
#include "tests/support/status.h"
#include "tests/support/tables.h"

namespace miner {
namespace {

// Two slices with a pawn, and five below them.
Position PawnOnTheSixth() { return Fen("Kd6 Pe6 - Ke8"); }

void ExpectTheNextRunToSucceed(const ScratchTables& tables) {
  EXPECT_EQ(Unwrap(tables.Open().Probe(PawnOnTheSixth(), Metric::kDtz)),
            Unwrap(TestTables().Probe(PawnOnTheSixth(), Metric::kDtz)));
  const Verification verification =
      Unwrap(VerifyTables({tables.path()}, {}, std::nullopt, Checking::kByTile));
  EXPECT_TRUE(verification.IsClean());
  EXPECT_EQ(tables.Leftovers(), std::vector<std::string>());
}

// Gives the errors of a small solve in which each call fails in turn.
std::vector<absl::Status> FailEachCall(FailingCall::Kind kind) {
  const Value right = Unwrap(TestTables().Probe(PawnOnTheSixth(), Metric::kDtz));
  std::vector<absl::Status> errors;
  for (int nth = 1;; ++nth) {
    SCOPED_TRACE(nth);
    const ScratchTables tables;
    // So that there is a sealed pack to list, open and read.
    EXPECT_OK(tables.Open().Solve(SlicesOf(MaterialNamed("KQvK")), Metric::kResult));
    {
      const FailingCall fault(nth, kind);
      const absl::StatusOr<Value> value = tables.Open().Probe(PawnOnTheSixth(), Metric::kDtz);
      EXPECT_EQ(value.value_or(right), right);
      if (!fault.has_failed()) return errors;
      if (!value.ok()) {
        EXPECT_TRUE(FailsWith(value, tables.path().string(), absl::StatusCode::kUnavailable));
        errors.push_back(value.status());
      }
    }
    ExpectTheNextRunToSucceed(tables);
  }
}

TEST(Faults, GiveTheRightValueOrNameTheFileWhicheverCallFails) {
  const std::vector<absl::Status> errors = FailEachCall(FailingCall::Kind::kOnce);
  EXPECT_GT(errors.size(), 20);
  for (const absl::Status& error : errors) EXPECT_EQ(ErrorNumberOf(error), EIO) << error;
}

TEST(Faults, SayThatTheDiskIsFullWheneverItFills) {
  const std::vector<absl::Status> errors = FailEachCall(FailingCall::Kind::kDiskFull);
  EXPECT_GT(errors.size(), 20);
  for (const absl::Status& error : errors) {
    EXPECT_EQ(RefusalOf(error), Refusal{Refusal::Cause::kDiskFull}) << error;
    EXPECT_FALSE(IsOutOfReach(error));
  }
}

// As on an SMB share: only its writer can get at a locked file.
class MandatoryLocks final : public FileFaults {
 public:
  MandatoryLocks() { InjectFileFaults(this); }
  ~MandatoryLocks() override { InjectFileFaults(nullptr); }

  int ErrorFor(FileCall call, const std::filesystem::path& path) override {
    return call == FileCall::kOpen && path.extension() == kDraftExtension ? EACCES : 0;
  }
};

TEST(Faults, MandatoryLocksDoNotHideAnUnfinishedPackFromItsWriter) {
  const ScratchTables tables;
  const MandatoryLocks locks;
  Tablebase tablebase = tables.Open();
  EXPECT_OK(tablebase.Solve(SlicesOf(MaterialNamed("KPvK")), Metric::kDtz));
  EXPECT_EQ(tablebase.solved_slices(), 29);
  EXPECT_TRUE(tables.warnings().empty());
}

TEST(Stop, EndsASolveAtAnyPointAndLeavesOnlyWholeTables) {
  int nth = 1;
  for (;; nth += 1 + nth / 8) {
    SCOPED_TRACE(nth);
    const ScratchTables tables;
    StopAtPoll stop(nth);
    const absl::Status status = Tablebase({.data_dir = tables.path(), .progress = &stop})
                                    .Probe(PawnOnTheSixth(), Metric::kDtz)
                                    .status();
    if (!stop.has_stopped()) break;
    EXPECT_TRUE(absl::IsCancelled(status)) << status;
    EXPECT_TRUE(tables.Leftovers().empty());
    ExpectTheNextRunToSucceed(tables);
  }
  EXPECT_GT(nth, 50);
}

TEST(Stop, EndsPlanning) {
  const TempFolder folder;
  StopAtPoll stop(100);
  Tablebase tablebase({.data_dir = folder.path(), .progress = &stop});
  EXPECT_TRUE(absl::IsCancelled(
      tablebase.Estimate(SlicesOf(MaterialNamed("KPvKP")), Metric::kDtz).status()));
}

TEST(Stop, EndsVerifyingAndPruningWithoutBlamingAFile) {
  const ScratchTables tables;
  ASSERT_OK(tables.Open().Probe(PawnOnTheSixth(), Metric::kDtz));
  for (int nth = 1; nth < 12; ++nth) {
    StopAtPoll stop(nth);
    EXPECT_TRUE(
        absl::IsCancelled(PruneTables(tables.path(), {}, Pruning::kUseless, &stop).status()));
  }
  for (int nth = 1; nth < 100; nth += 3) {
    for (const Checking checking : {Checking::kByPosition, Checking::kByTile}) {
      StopAtPoll stop(nth);
      const TablebaseOptions options{.data_dir = tables.path(), .progress = &stop};
      EXPECT_TRUE(absl::IsCancelled(VerifyTables(options, {}, std::nullopt, checking).status()));
    }
  }
  EXPECT_EQ(Unwrap(VerifyTables({tables.path()}, {}, 100)).slices, 7);
}

}  // namespace
}  // namespace miner
