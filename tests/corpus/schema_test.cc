#include "platform/sqlite/schema.h"

#include <array>

#include "corpus/corpus.h"
#include "tests/support/status.h"
#include "tests/support/temp_folder.h"

namespace miner {
namespace {

constexpr std::array kSteps = {"CREATE TABLE t (a); INSERT INTO t VALUES (1)",
                               "ALTER TABLE t ADD b DEFAULT 41", "UPDATE t SET a = 9; NONSENSE"};

Schema FirstSteps(std::size_t count) { return {7, std::span(kSteps).first(count)}; }

TEST(Schema, MigratesStepByStepAndRefusesWhatItDoesNotKnow) {
  TempFolder folder;
  const std::string file = folder.PathOf("file");
  ASSERT_OK(OpenDatabase(file, FirstSteps(1)));
  Database database = Unwrap(OpenDatabase(file, FirstSteps(2)));
  EXPECT_FALSE(OpenDatabase(file, FirstSteps(3)).ok());
  EXPECT_EQ(Unwrap(database.Integer("SELECT a + b FROM t")), 42);
  constexpr absl::StatusCode kRefused = absl::StatusCode::kFailedPrecondition;
  EXPECT_TRUE(FailsWith(OpenDatabase(file, FirstSteps(1)), "newer miner", kRefused));
  EXPECT_TRUE(FailsWith(OpenDatabase(file, {8, kSteps}), "another program's", kRefused));
}

TEST(Schema, LeavesNoFileWhenMakingItFails) {
  const TempFolder folder;
  EXPECT_FALSE(OpenDatabase(folder.PathOf("file"), FirstSteps(3)).ok());
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST(Schema, PlaysNoJournalOfARemovedFileIntoANewOne) {
  TempFolder folder;
  std::string journal;
  {
    Database old = Unwrap(OpenDatabase(folder.PathOf("file"), FirstSteps(1)));
    // With so small a cache the journal is made ready to be played long before the commit.
    ASSERT_OK(
        old.RunScript("INSERT INTO t VALUES (zeroblob(99999)); PRAGMA cache_size = 1; BEGIN; "
                      "UPDATE t SET a = randomblob(999999)"));
    journal = folder.Read("file-journal");
  }
  std::filesystem::remove(folder.PathOf("file"));
  folder.Write("file-journal", journal);
  Database fresh = Unwrap(OpenDatabase(folder.PathOf("file"), FirstSteps(1)));
  EXPECT_EQ(Unwrap(fresh.Integer("SELECT count(*) FROM t")), 1);
  EXPECT_EQ(Unwrap(fresh.Integer("SELECT integrity_check = 'ok' FROM pragma_integrity_check")), 1);
}

TEST(Schema, TakesNoCutFileForAnEmptyCorpus) {
  TempFolder folder;
  ASSERT_OK(Corpus::Open(folder.path()));
  const std::string whole = folder.Read("corpus.sqlite");
  for (const std::size_t size : std::vector<std::size_t>{0, 1, 99, 4096, whole.size() / 2}) {
    folder.Write("corpus.sqlite", whole.substr(0, size));
    for (const auto open : {Corpus::Open, Corpus::OpenForReading}) {
      EXPECT_TRUE(
          FailsWith(open(folder.path(), {}), "to begin a new one", absl::StatusCode::kDataLoss))
          << size;
    }
    EXPECT_EQ(folder.Read("corpus.sqlite").size(), size);
  }
}

TEST(Database, SaysThatItWaitsForALockAndCanGiveUp) {
  const TempFolder folder;
  Database holder = Unwrap(OpenDatabase(folder.PathOf("file"), FirstSteps(1)));
  std::vector<std::string> said;
  bool gives_up = true;
  const auto hear = [&](const std::string& why) {
    said.push_back(why);
    if (gives_up) return;
    EXPECT_OK(holder.RunScript("COMMIT"));
  };
  const Patience patience{hear, [&] { return gives_up && !said.empty(); }};
  ASSERT_OK(holder.RunScript("BEGIN EXCLUSIVE"));
  EXPECT_TRUE(absl::IsCancelled(OpenDatabase(holder.path(), FirstSteps(1), patience).status()));
  gives_up = false;
  EXPECT_OK(OpenDatabase(holder.path(), FirstSteps(1), patience));
  ASSERT_EQ(said.size(), 2);
  EXPECT_TRUE(Contains(said[0], "file is in use by another process"));
}

}  // namespace
}  // namespace miner
