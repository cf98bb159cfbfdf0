#include <atomic>
#include <filesystem>
#include <stop_token>

#include "absl/strings/str_cat.h"
#include "platform/files/draft.h"
#include "tests/workbench/sample_jobs.h"

namespace miner {
namespace {

// Stops its job at the nth report of progress, or at the first warning.
class StopAtReport final : public Progress {
 public:
  explicit StopAtReport(int nth) : left_(nth) {}

  void Advance(std::string_view /*task*/, double /*fraction*/) override {
    if (--left_ == 0) source_.request_stop();
  }
  void Warn(std::string_view message) override {
    warning = message;
    source_.request_stop();
  }

  Job MakeJob(Budget budget = {}) { return Job(source_.get_token(), this, budget); }

  std::string warning;

 private:
  std::atomic<int> left_;
  std::stop_source source_;
};

struct StoppedJob : testing::Test, ScratchWorkbench {
  template <typename... Requests>
  void ExpectCancelled(Job& job, const Requests&... requests) {
    int number = 0;
    const auto expect = [&](const absl::Status& status) {
      ++number;
      EXPECT_TRUE(absl::IsCancelled(status)) << "request " << number << ": " << status;
    };
    (expect(workbench.Run(requests, job).status()), ...);
  }

  void ExpectNoDraft() {
    for (const auto& file : std::filesystem::recursive_directory_iterator(folder.path())) {
      EXPECT_NE(file.path().extension(), kDraftExtension) << file.path();
    }
  }
};

TEST_F(StoppedJob, IsCancelledByEveryCommandAndTouchesNoFile) {
  std::stop_source source;
  source.request_stop();
  Job job(source.get_token());
  const Family family = FamilyNamed("KPK");
  const std::string studies = folder.Write("studies.txt", kPawnStudy);
  const std::string reference = folder.Write(
      "reference.tsv",
      "material\tside\twins\tdraws\tlosses\twin_plies\tloss_plies\nKvK\tw\t0\t3612\t0\t\t\n");
  ExpectCancelled(job, PositionRequest{{kPawnStudy}}, ProbeRequest{{kPawnStudy}}, SmallCheck(),
                  FindNeighboursRequest{{{kPawnStudy}}}, FindIntroductionsRequest{{{kPawnStudy}}},
                  ComposeRequest{{{kPawnStudy}}}, SmallMining(), EstimateFamilyRequest{{family}},
                  ReportRequest{"last"}, ListRunsRequest(), ShowRunRequest{"last"},
                  RemoveRunsRequest{.all = true}, StatsRequest{{family}},
                  CompareRequest{{family}, Rules::kNullMove}, ReferenceRequest{reference},
                  OverlapRequest{family}, ZugzwangsRequest{family}, ImportRequest{{studies}},
                  SearchRequest(), ShowEntriesRequest{{EntryId{1}}},
                  RemoveEntriesRequest{SearchQuery()}, CorpusStatsRequest(), VerifyCorpusRequest(),
                  SolveRequest{family}, EstimateSolvingRequest{{family}}, ListTablesRequest(),
                  PruneTablesRequest{.all = true}, VerifyTablesRequest());
  EXPECT_FALSE(std::filesystem::exists(folder.path() / "data"));
}

TEST_F(StoppedJob, SavesNoRunAtAnyStageOfMiningAndSpoilsNoLaterOne) {
  const FamilyReport expected = Unwrap(ScratchWorkbench().Do(SmallMining()).report);
  int stops = 0;
  for (int nth = 1;; nth += 1 + nth / 2) {
    StopAtReport stopper(nth);
    Job job = stopper.MakeJob();
    const absl::StatusOr<MinedFamily> mined = workbench.Run(SmallMining(), job);
    ExpectNoDraft();
    if (!job.IsStopped()) {
      const FamilyReport report = Unwrap(Unwrap(mined).report);
      EXPECT_EQ(report.result.counts.Depths(Outcome::kWin),
                expected.result.counts.Depths(Outcome::kWin));
      EXPECT_EQ(report.result.candidates.at(0).position, expected.result.candidates.at(0).position);
      break;
    }
    ++stops;
    EXPECT_TRUE(absl::IsCancelled(mined.status())) << nth << ": " << mined.status();
  }
  EXPECT_GT(stops, 3);
  EXPECT_EQ(Do(ListRunsRequest()).size(), 1U);
}

TEST_F(StoppedJob, IsCancelledInTheMiddleOfOtherWork) {
  const Family family = FamilyNamed("KPK");
  const auto expect = [](const auto& request) {
    const ScratchWorkbench fresh;
    StopAtReport stopper(1);
    Job job = stopper.MakeJob({.tiles = 3000});
    const absl::Status status = fresh.workbench.Run(request, job).status();
    EXPECT_TRUE(absl::IsCancelled(status)) << typeid(request).name() << ": " << status;
  };
  expect(SmallCheck());
  expect(ProbeRequest{{kPawnStudy}});
  expect(FindNeighboursRequest{{{kPawnStudy}}});
  expect(FindIntroductionsRequest{{{kPawnStudy}}});
  expect(StatsRequest{{family}});
  expect(CompareRequest{{family}, Rules::kNullMove});
  expect(OverlapRequest{family});
  expect(ZugzwangsRequest{family});
  expect(VerifyCorpusRequest());
  expect(SolveRequest{family});
}

TEST_F(StoppedJob, ImportsNothing) {
  std::string studies;
  for (int i = 0; i < 3000; ++i)
    absl::StrAppend(&studies, "4k3/8/8/8/8/8/4P3/4K3 w - - id \"", i, "\";\n");
  const ImportRequest request{{folder.Write("studies.epd", studies)}};
  const std::uint64_t before = Do(CorpusStatsRequest()).studies;
  StopAtReport stopper(1);
  Job job = stopper.MakeJob();
  ExpectCancelled(job, request);
  EXPECT_EQ(Do(CorpusStatsRequest()).studies, before);
  EXPECT_GT(Do(request).imported, 0U);
}

TEST_F(StoppedJob, ReadsNoMoreOfASearch) {
  std::stop_source source;
  Job job(source.get_token());
  int heard = 0;
  SearchRequest request;
  request.found = [&](const FoundEntry& /*found*/) {
    if (++heard == 3) source.request_stop();
    return absl::OkStatus();
  };
  ExpectCancelled(job, request);
  EXPECT_EQ(heard, 3);
}

TEST_F(StoppedJob, GivesUpTheWaitForALockThatItAnnounced) {
  Do(SmallMining());
  Do(RemoveEntriesRequest{std::vector{EntryId{1}}});
  const auto expect = [this](const char* file, const auto& request) {
    Database holder = Unwrap(Database::Open(folder.path() / "data" / file));
    ASSERT_OK(holder.Run("BEGIN EXCLUSIVE"));
    StopAtReport stopper(0);
    Job job = stopper.MakeJob();
    ExpectCancelled(job, request);
    EXPECT_TRUE(Contains(stopper.warning, file));
  };
  expect("corpus.sqlite", RemoveEntriesRequest{std::vector{EntryId{2}}});
  expect("runs.sqlite", RemoveRunsRequest{.all = true});
  EXPECT_EQ(Do(ListRunsRequest()).size(), 1U);
  EXPECT_EQ(Do(ShowEntriesRequest{{EntryId{2}}}).size(), 1U);
}

}  // namespace
}  // namespace miner
