#include "workbench/runs/run_store.h"

#include <nlohmann/json.hpp>
#include <regex>

#include "absl/strings/str_replace.h"
#include "tests/support/file_faults.h"
#include "tests/support/literals.h"
#include "tests/support/status.h"
#include "tests/support/temp_folder.h"
#include "workbench/requests/mining_fields.h"

namespace miner {
namespace {

// Starts as a copy of a file of two runs that miner 0.1.0 wrote.
class ReleasedRuns : public testing::Test {
 protected:
  ReleasedRuns() {
    std::filesystem::copy(MINER_SOURCE_DIR "/tests/workbench/runs/version-1", folder_.path());
  }

  RunStore Store() { return Unwrap(RunStore::Open(folder_.path())); }
  FamilyRun Load(std::int64_t id) { return Unwrap(Store().Load(RunId{id})); }

  // The first column of each row that the query gives for a run.
  std::vector<std::string> Stored(const char* sql, std::int64_t id) {
    std::vector<std::string> rows;
    Database database = Unwrap(Database::Open(folder_.path() / "runs.sqlite"));
    EXPECT_OK(database.ForEachRow(sql, {id}, [&rows](const SqlRow& row) {
      rows.emplace_back(row.Bytes(0));
      return absl::OkStatus();
    }));
    return rows;
  }

  std::vector<std::string> Candidates(std::int64_t id) {
    return Stored(
        "SELECT fen || play || hex(study) || hex(illustration) FROM candidates WHERE run = ? ORDER "
        "BY rank",
        id);
  }
  nlohmann::json Head(std::int64_t id) {
    return nlohmann::json::parse(Stored("SELECT head FROM runs WHERE id = ?", id).at(0)).flatten();
  }

  TempFolder folder_;
};

TEST_F(ReleasedRuns, OpenWithAllTheirDetails) {
  const std::vector<RunSummary> runs = Unwrap(Store().List());
  ASSERT_EQ(runs.size(), 2U);
  EXPECT_EQ(runs[0].version, "0.1.0");
  const FamilyRun first = Load(1);
  const Position best = Fen("8/2p5/8/8/8/8/P3k3/1K6 w");
  EXPECT_EQ(first.result.counts.Positions(), 119991U);
  ASSERT_EQ(first.result.candidates.size(), 3U);
  EXPECT_EQ(first.result.candidates[0].position, best);
  EXPECT_TRUE(first.details.studies.contains(best));
  EXPECT_TRUE(first.details.illustrations.contains(best));
  EXPECT_EQ(first.details.known_values.size(), 2U);
  EXPECT_EQ(first.result.request.tolerance, std::nullopt);
  EXPECT_EQ(Load(2).details.zugzwangs.size(), 1U);
  for (const RunSummary& run : runs)
    EXPECT_EQ(
        absl::StrReplaceAll(RunCommand(Unwrap(Store().Load(run.id))), {{" --group-by line", ""}}),
        run.command);
}

TEST_F(ReleasedRuns, SavedAgainLoseNotOneField) {
  for (const std::int64_t id : {1, 2}) {
    const auto copy = static_cast<std::int64_t>(Unwrap(Store().Save(Load(id))));
    EXPECT_EQ(Candidates(copy), Candidates(id));
    const nlohmann::json before = Head(id);
    const nlohmann::json after = Head(copy);
    const std::regex of_request("/(request/.*|rules|top|ungrouped|novel)");
    for (const auto& [path, value] : before.items())
      EXPECT_TRUE(std::regex_match(path, of_request) || after.at(path) == value) << path;
    EXPECT_EQ(RunCommand(Load(copy)), RunCommand(Load(id)));
  }
}

TEST_F(ReleasedRuns, AreJoinedByRunsWithNewerFields) {
  FamilyRun run = Load(1);
  run.result.request.tolerance = Unwrap(ParseTolerance("time-wasters,route"));
  run.result.funnel.upset_by_rights = 7;
  const FamilyRun again = Unwrap(Store().Load(Unwrap(Store().Save(run))));
  EXPECT_EQ(again.result.request.tolerance, run.result.request.tolerance);
  EXPECT_EQ(again.result.funnel.upset_by_rights, 7U);
  EXPECT_TRUE(Contains(Unwrap(Store().Find("last")).command, "--tolerate time-wasters,route"));
}

TEST(RunsOfTheSecondRelease, KeepEveryFieldOfTheirRequest) {
  const TempFolder folder;
  std::filesystem::copy(MINER_SOURCE_DIR "/tests/workbench/runs/version-1-with-ideas",
                        folder.path());
  RunStore store = Unwrap(RunStore::Open(folder.path()));
  const FamilyRun run = Unwrap(store.Load(RunId{1}));
  const std::string command =
      "miner family --material KPvKP --pawns-files b:b --fix wK=a1-d4 --no-passed-pawns --no-check "
      "--to-move black "
      "--goal draw --pool 5 --keep-cooked --keep-unreachable --tolerate time-wasters --theme "
      "stalemate "
      "--ends 'stalemate' --line 'K@edge' --max-moves 9 --ends-clearly --no-queen-ending "
      "--group-by "
      "line "
      "--rules queen-only --novel --top 3 --no-group";
  EXPECT_EQ(RunCommand(run), command);
  EXPECT_EQ(RunCommand(Unwrap(store.Load(Unwrap(store.Save(run))))), command);
}

absl::StatusOr<RunId> SaveIn(const std::filesystem::path& folder, const FamilyRun& run) {
  absl::StatusOr<RunStore> store = RunStore::Open(folder);
  return store.ok() ? store->Save(run) : store.status();
}

TEST_F(ReleasedRuns, SurviveTheFailureOfAnyFileCallWhileAnotherIsSaved) {
  const FamilyRun run = Load(1);
  for (const FailingCall::Kind kind : {FailingCall::Kind::kOnce, FailingCall::Kind::kDiskFull}) {
    for (const std::size_t runs_before : {0U, 2U}) {
      int errors = 0;
      for (int n = 1;; ++n) {
        SCOPED_TRACE(testing::Message() << "call " << n << " after " << runs_before << " runs");
        TempFolder data;
        if (runs_before > 0) data.Write("runs.sqlite", folder_.Read("runs.sqlite"));
        absl::StatusOr<RunId> saved;
        {
          const FailingCall fault(n, kind);
          saved = SaveIn(data.path(), run);
          if (!fault.has_failed()) break;
        }
        if (!saved.ok()) {
          ++errors;
          EXPECT_TRUE(Contains(saved.status().ToString(), data.path().string()));
        }
        ASSERT_OK(SaveIn(data.path(), run));
        RunStore store = Unwrap(RunStore::OpenExisting(data.path()));
        const std::vector<RunSummary> runs = Unwrap(store.List());
        EXPECT_EQ(runs.size(), runs_before + (saved.ok() ? 2 : 1)) << saved.status();
        for (const RunSummary& summary : runs) EXPECT_OK(store.Load(summary.id));
      }
      EXPECT_GT(errors, 3);
    }
  }
}

}  // namespace
}  // namespace miner
