#include "solver/retrograde/checkpoints.h"
#include "solver/retrograde/calendar_file.h"

#include <gtest/gtest.h>

#include <fstream>
#include <stdexcept>

#include "platform/status.h"
#include "solver/store/inventory.h"
#include "solver/store/store.h"
#include "solver/tiles/block_cache.h"
#include "tests/solver/scratch_tables.h"
#include "tests/support/file_faults.h"
#include "tests/support/literals.h"
#include "tests/support/status.h"

namespace miner {
namespace {

class Killed : public std::runtime_error {
 public:
  Killed() : std::runtime_error("killed") {}
};

// Solves one slice in runs that can be killed.
class KillableSlice {
 public:
  KillableSlice(const Slice& slice, Rules rules, Metric metric)
      : tables_(rules), task_{Orient(slice).stored, rules, metric, true} {
    EXPECT_OK(tables_.Open().Solve({&slice, 1}, MetricBelow(metric, slice.material.HasPawns())));
  }

  [[nodiscard]] const std::filesystem::path& data_dir() const { return tables_.path(); }
  [[nodiscard]] std::filesystem::path folder() const {
    return FolderOf(data_dir(), task_.rules, task_.slice.material);
  }
  void LimitLog(std::uint64_t bytes) { log_bytes_ = bytes; }
  [[nodiscard]] bool was_log_shared() const { return was_log_shared_; }
  [[nodiscard]] int plies_of_last_run() const { return plies_; }
  [[nodiscard]] std::uint64_t calendar_bytes_of_last_run() const { return calendar_bytes_; }
  [[nodiscard]] std::optional<Checkpoints> TryLock() const {
    return Checkpoints::TryLock(folder(), task_, {}, /*work_per_saving=*/0);
  }

  // What would be stored.
  std::string Unbroken() { return Unwrap(Run(nullptr, 0)); }

  // A run that goes on from any checkpoint, and may fail or be stopped.
  absl::StatusOr<std::string> Attempt(const Progress* progress = nullptr) {
    std::optional<Checkpoints> checkpoints = TryLock();
    return Run(checkpoints ? &*checkpoints : nullptr, 0, progress);
  }

  // Nothing if the run is killed, which it is after so many plies.
  std::optional<std::string> Resumed(int plies) {
    Checkpoints checkpoints = TryLock().value();
    try {
      return Unwrap(Run(&checkpoints, plies));
    } catch (const Killed&) {
      return std::nullopt;
    }
  }

 private:
  absl::StatusOr<std::string> Run(Checkpoints* checkpoints, int plies,
                                  const Progress* progress = nullptr) {
    const std::size_t tiles = TileIndex::TileCount(task_.slice.material);
    Workspace workspace;
    MINER_RETURN_IF_ERROR(workspace.Prepare(tiles, {task_.rules, task_.metric}));
    // The allocator may hand back the last run's planes.
    std::fill_n(workspace.AnyPlane(0), workspace.bytes() / sizeof(Tile),
                Tile::WithKingsOn(Bitboard::LightSquares(), Bitboard::All()));
    DepthLog log(tiles, task_.metric, log_bytes_, folder());
    was_log_shared_ = log.IsShared();
    // A run with checkpoints keeps no calendar in memory, and must give what one that keeps all
    // does.
    CalendarFile calendar_file(folder(), 0);
    task_.calendar_file = checkpoints != nullptr ? &calendar_file : nullptr;
    task_.checkpoints = checkpoints;
    task_.progress = progress;
    plies_ = 0;
    MINER_RETURN_IF_ERROR(SolveSlice(task_, cache_, workspace, log, [&](double) {
      if (++plies_ == plies) throw Killed();
    }));
    calendar_bytes_ = calendar_file.bytes();
    std::string stored;
    for (std::size_t block = 0; block < BlockCount(tiles); ++block) {
      const std::span records = PackResults(task_.slice, TileIndex::For(task_.slice.material),
                                            task_.rules, block, workspace);
      stored.append(records.begin(), records.end());
      WordBuffer depths;
      if (task_.metric == Metric::kResult) continue;
      MINER_RETURN_IF_ERROR(log.TakeBlock(block, depths));
      for (const std::byte byte : std::as_bytes(depths.words())) stored += static_cast<char>(byte);
    }
    return stored;
  }

  ScratchTables tables_;
  SliceTask task_;
  Store store_{tables_.path(), task_.rules, tables_};
  BlockCache cache_{store_, std::uint64_t{64} << 20};
  std::uint64_t log_bytes_ = std::uint64_t{1} << 30;
  bool was_log_shared_ = false;
  int plies_ = 0;
  std::uint64_t calendar_bytes_ = 0;
};

void ExpectTheSameWhenKilled(const Slice& slice, Rules rules, Metric metric, int plies_a_run) {
  KillableSlice killable(slice, rules, metric);
  const std::string unbroken = killable.Unbroken();
  const int plies = killable.plies_of_last_run();
  std::optional<std::string> resumed;
  int runs = 0;
  for (; !resumed && runs <= plies; ++runs) resumed = killable.Resumed(plies_a_run);
  EXPECT_GT(runs, 1);
  EXPECT_TRUE(resumed == unbroken)
      << slice.Name() << " " << RulesName(rules) << " " << MetricName(metric);
}

TEST(Checkpoints, GiveTheSameTableUnderAllRulesAndMetrics) {
  for (const Rules rules : kAllRules) {
    for (const Metric metric : kAllMetrics) {
      if (SpansPawnMoves(metric) && rules == Rules::kFiftyMove) continue;
      ExpectTheSameWhenKilled(Slice::Of(Fen("Ka1 Nc1 - Kh8 Pb3").board()), rules, metric, 3);
    }
  }
  ExpectTheSameWhenKilled({MaterialNamed("KRvKN"), {}}, Rules::kCodex, Metric::kDtm, 5);
}

TEST(Calendars, OnDiskGiveTheSameTableWhicheverFileCallFails) {
  KillableSlice killable(Slice::Of(Fen("Ka1 Pb6 - Kh8").board()), Rules::kCodex, Metric::kDtm);
  const std::string unbroken = killable.Unbroken();
  EXPECT_TRUE(killable.Resumed(0) == unbroken);
  EXPECT_GT(killable.calendar_bytes_of_last_run(), 0);
  for (int nth = 1;; nth += 1 + nth / 40) {
    killable.TryLock().value().Remove();
    const FailingCall fault(nth);
    ASSERT_TRUE(killable.Attempt().value_or(unbroken) == unbroken) << nth;
    if (!fault.has_failed()) break;
  }
}

TEST(DepthLog, GivesTheSameDepthsWhetherThreadsShareItOrNot) {
  KillableSlice killable({MaterialNamed("KRvKN"), {}}, Rules::kCodex, Metric::kDtz);
  const std::string by_own_lists = killable.Unbroken();
  EXPECT_FALSE(killable.was_log_shared());
  killable.LimitLog(1 << 16);
  EXPECT_TRUE(killable.Unbroken() == by_own_lists);
  EXPECT_TRUE(killable.was_log_shared());
}

TEST(Checkpoints, CarryWhatWasFoundAtTheFiftyMoveLimit) {
  // With the pawn on h3 two knights have phases of well over a hundred plies.
  ExpectTheSameWhenKilled(Slice::Of(Fen("Ka1 Nc1 Nd1 - Kh8 Ph3").board()), Rules::kFiftyMove,
                          Metric::kDtz, 33);
}

TEST(Checkpoints, ThatAreDamagedArePassedOver) {
  KillableSlice killable({MaterialNamed("KRvKN"), {}}, Rules::kCodex, Metric::kDtz);
  const std::string unbroken = killable.Unbroken();
  const int plies = killable.plies_of_last_run();
  for (const char* name : {"dtz-0-0-state.resume", "dtz-0-0-log.resume"}) {
    for (const std::streamoff offset : {16, 100, 20'000}) {
      killable.TryLock().value().Remove();
      ASSERT_FALSE(killable.Resumed(20));
      std::fstream(killable.folder() / name, std::ios::in | std::ios::out | std::ios::binary)
              .seekp(offset)
          << "damage";
      EXPECT_TRUE(killable.Resumed(0) == unbroken) << name << " " << offset;
      EXPECT_EQ(killable.plies_of_last_run(), plies);
    }
  }
}

TEST(Checkpoints, GiveTheSameTableAfterAnyFileCallFails) {
  KillableSlice killable({MaterialNamed("KQvK"), {}}, Rules::kCodex, Metric::kDtz);
  const std::string unbroken = killable.Unbroken();
  int errors = 0;
  for (int nth = 1;; ++nth) {
    killable.TryLock().value().Remove();
    ASSERT_FALSE(killable.Resumed(12));
    {
      const FailingCall fault(nth);
      const absl::StatusOr<std::string> table = killable.Attempt();
      if (!fault.has_failed()) break;
      ASSERT_TRUE(table.value_or(unbroken) == unbroken) << nth;
      if (!table.ok()) ++errors;
    }
    ASSERT_TRUE(killable.Resumed(0) == unbroken) << nth;
  }
  EXPECT_GT(errors, 20);
}

TEST(Checkpoints, GiveTheSameTableAfterAStopAtAnyPoint) {
  KillableSlice killable({MaterialNamed("KQvK"), {}}, Rules::kCodex, Metric::kDtz);
  const std::string unbroken = killable.Unbroken();
  int nth = 1;
  for (;; ++nth) {
    killable.TryLock().value().Remove();
    const StopAtPoll stop(nth);
    const absl::Status status = killable.Attempt(&stop).status();
    if (!stop.has_stopped()) break;
    ASSERT_TRUE(absl::IsCancelled(status)) << nth;
    ASSERT_TRUE(killable.Resumed(0) == unbroken) << nth;
  }
  EXPECT_GT(nth, 40);
}

TEST(Checkpoints, OfOtherMetricsSurvivePruning) {
  KillableSlice killable({MaterialNamed("KRvK"), {}}, Rules::kCodex, Metric::kDtz);
  ASSERT_FALSE(killable.Resumed(5));
  Unwrap(PruneTables(killable.data_dir(), {{}, {}, Metric::kDtm}, Pruning::kAll));
  EXPECT_TRUE(killable.TryLock().value().SavedStage());
  Unwrap(PruneTables(killable.data_dir(), {{}, {}, Metric::kDtz}, Pruning::kAll));
  EXPECT_FALSE(killable.TryLock().value().SavedStage());
}

TEST(Checkpoints, BelongToOneRunAtATimeAndArePrunedOnlyWhenIdle) {
  KillableSlice killable({MaterialNamed("KRvK"), {}}, Rules::kCodex, Metric::kDtz);
  ASSERT_FALSE(killable.Resumed(5));
  {
    const std::optional<Checkpoints> running = killable.TryLock();
    EXPECT_EQ(running.value().SavedStage().value().next_ply, Plies(5));
    EXPECT_FALSE(killable.TryLock());
    EXPECT_EQ(Unwrap(PruneTables(killable.data_dir(), {}, Pruning::kUseless)).files, 0);
  }
  EXPECT_EQ(
      Unwrap(PruneTables(killable.data_dir(), {{MaterialNamed("KQvK")}, {}, {}}, Pruning::kUseless))
          .files,
      0);
  EXPECT_EQ(Unwrap(PruneTables(killable.data_dir(), {}, Pruning::kUseless)).files, 2);
}

}  // namespace
}  // namespace miner
