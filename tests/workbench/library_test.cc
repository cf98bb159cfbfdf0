#include <filesystem>
#include <set>
#include <thread>

#include "tests/workbench/sample_jobs.h"
#include "workbench/library/whole_library.h"

namespace miner {
namespace {

struct Library : testing::Test, ScratchWorkbench {
  [[nodiscard]] std::vector<std::string> TextsOf(StudyId study) const {
    std::vector<std::string> texts;
    for (const StudyVersion& version : Do(ListVersionsRequest{.study = study, .most = 100})) {
      texts.push_back(version.text);
    }
    return texts;
  }
};

TEST_F(Library, ReadingMakesNoFile) {
  EXPECT_TRUE(Do(ListStudiesRequest()).empty());
  EXPECT_FALSE(std::filesystem::exists(folder.path() / "data" / "library.sqlite"));
}

TEST_F(Library, ARequestThatIsRepeatedAddsNothing) {
  const VersionName first = Do(SaveStudyRequest{"one"});
  EXPECT_EQ(Do(SaveStudyRequest{"one"}).study, first.study);
  for (int again = 0; again < 2; ++again) EXPECT_EQ(Do(SaveStudyRequest{"two", first}).number, 2);
  EXPECT_EQ(TextsOf(first.study), (std::vector<std::string>{"two", "one"}));
}

TEST_F(Library, OfManyWhoSaveOverOneVersionAllButOneGetCopies) {
  const VersionName base = Do(SaveStudyRequest{"base"});
  {
    std::vector<std::jthread> windows;
    for (const char* const text : {"a", "b", "c", "d"}) {
      windows.emplace_back([&, text] { Do(SaveStudyRequest{text, base}); });
    }
  }
  std::set<std::string> latest;
  for (const StudyVersion& version : Do(ListStudiesRequest())) latest.insert(version.text);
  EXPECT_EQ(latest, (std::set<std::string>{"a", "b", "c", "d"}));
  EXPECT_EQ(TextsOf(base.study).size(), 2U);
}

TEST_F(Library, AnEditOfARemovedStudyIsKeptUnderANewNumber) {
  const VersionName removed = Do(SaveStudyRequest{"one"});
  Job job;
  ASSERT_OK(workbench.Run(RemoveStudyRequest{removed.study}, job));
  EXPECT_NE(Do(SaveStudyRequest{"two", removed}).study, removed.study);
}

LibraryContents BackupOf(const ScratchWorkbench& scratch) {
  Job job;
  return Unwrap(WholeLibrary(scratch.folder.path() / "data", job));
}

Restored PutBack(const ScratchWorkbench& scratch, const LibraryContents& contents) {
  Job job;
  return Unwrap(RestoreLibrary(scratch.folder.path() / "data", contents, job));
}

TEST_F(Library, RestoringAddsWhatIsLackingAndChangesNothing) {
  const VersionName shared = Do(SaveStudyRequest{"a2", Do(SaveStudyRequest{"a1"})});
  const VersionName removed = Do(SaveStudyRequest{"b1"});
  Do(KeepTourneyRequest{{"award.pgn", {}, kPawnStudy}});
  const LibraryContents early = BackupOf(*this);
  Do(SaveStudyRequest{"a3", shared});
  const LibraryContents late = BackupOf(*this);
  const auto counts = [](const Restored& restored) {
    return std::vector{restored.studies, restored.tourneys, restored.already_there};
  };
  using Counts = std::vector<std::size_t>;

  Job job;
  ASSERT_OK(workbench.Run(RemoveStudyRequest{removed.study}, job));
  EXPECT_EQ(counts(PutBack(*this, early)), (Counts{1, 0, 2}));
  EXPECT_EQ(counts(PutBack(*this, late)), (Counts{0, 0, 3}));
  EXPECT_EQ(TextsOf(shared.study), (std::vector<std::string>{"a3", "a2", "a1"}));

  ScratchWorkbench behind;
  EXPECT_EQ(counts(PutBack(behind, early)), (Counts{2, 1, 0}));
  EXPECT_EQ(counts(PutBack(behind, late)), (Counts{1, 0, 2}));
  EXPECT_EQ(behind.Do(ListStudiesRequest()).size(), 2U);
  EXPECT_EQ(behind.Do(ListStudiesRequest()).front().text, "a3");

  ScratchWorkbench astray;
  PutBack(astray, early);
  astray.Do(SaveStudyRequest{"other", shared});
  for (int again = 0; again < 2; ++again) PutBack(astray, late);
  std::multiset<std::string> latest;
  for (const StudyVersion& version : astray.Do(ListStudiesRequest())) latest.insert(version.text);
  EXPECT_EQ(latest, (std::multiset<std::string>{"a3", "b1", "other"}));
}

}  // namespace
}  // namespace miner
