#include "tests/support/file_faults.h"

#include "platform/files/file.h"
#include "tests/corpus/sample_corpus.h"

namespace miner {
namespace {

absl::Status OpenAndImport(const std::filesystem::path& data_dir, const std::string& file) {
  absl::StatusOr<Corpus> corpus = Corpus::Open(data_dir);
  return corpus.ok() ? ImportFiles(*corpus, std::vector{file}).status() : corpus.status();
}

std::size_t EntriesFromSample(Corpus& corpus) {
  return static_cast<std::size_t>(Unwrap(
      corpus.database().Integer("SELECT count(*) FROM entries WHERE origin = 'sample.pgn'")));
}

// `prepare` fills each new data folder.
void FailEveryCallOfAnImport(FailingCall::Kind kind,
                             const std::function<void(const TempFolder&)>& prepare) {
  TempFolder inputs;
  const std::string file =
      inputs.Write("sample.pgn", "[FEN \"Ka1 Rb1 - Kh8\"] 1.Rb7 1-0 [FEN \"Ka1 Qb1 - Kh8\"] *");
  int failures = 0;
  for (int n = 1;; ++n) {
    SCOPED_TRACE(n);
    const TempFolder data;
    prepare(data);
    absl::Status status;
    {
      const FailingCall fault(n, kind);
      status = OpenAndImport(data.path(), file);
      if (!fault.has_failed()) {
        ASSERT_OK(status);
        break;
      }
    }
    Corpus corpus = Unwrap(Corpus::Open(data.path()));
    ASSERT_EQ(EntriesFromSample(corpus), status.ok() ? 2 : 0) << status;
    if (!status.ok()) {
      ++failures;
      const std::string message(status.message());
      EXPECT_TRUE(Contains(message, data.path().string()) || Contains(message, file)) << message;
      // Only damage may be answered by giving up the file.
      EXPECT_FALSE(absl::IsDataLoss(status)) << message;
    }
    ASSERT_OK(ImportFiles(corpus, std::vector{file}));
    EXPECT_EQ(EntriesFromSample(corpus), 2);
    EXPECT_FALSE(Unwrap(corpus.VerifyIndex()));
    // After a success, the call that failed may have been the draft's removal.
    EXPECT_LE(Unwrap(ListFolder(data.path())).size(), status.ok() ? 2 : 1);
  }
  EXPECT_GT(failures, 10);
}

void CopyFirstVersion(const TempFolder& data) {
  std::filesystem::copy(MINER_SOURCE_DIR "/tests/corpus/fixtures/version-1.sqlite",
                        data.path() / "corpus.sqlite");
}

TEST(FailingFileCall, LeavesAMigrationAndAnImportWholeOrUndone) {
  FailEveryCallOfAnImport(FailingCall::Kind::kOnce, CopyFirstVersion);
}

TEST(FailingFileCall, LeavesAMigrationAndAnImportWholeOrUndoneOnAFullDisk) {
  FailEveryCallOfAnImport(FailingCall::Kind::kDiskFull, CopyFirstVersion);
}

TEST(FailingFileCall, LeavesTheFirstImportWholeOrUndone) {
  FailEveryCallOfAnImport(FailingCall::Kind::kOnce, [](const TempFolder&) {});
}

}  // namespace
}  // namespace miner
