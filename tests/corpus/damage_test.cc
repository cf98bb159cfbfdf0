// A corpus whose index is damaged, whose version is old, or whose work is cut short.

#include "chess/notation/pgn_reader.h"
#include "chess/notation/pgn_writer.h"
#include "tests/corpus/sample_corpus.h"
#include "tests/support/literals.h"
#include "tests/support/random_chess.h"

namespace miner {
namespace {

// SQLite will not write to a file whose header asks for a later writer. Unlike the file's
// permissions, that binds root too.
void MakeReadOnly(TempFolder& folder) {
  constexpr std::size_t kWriteVersionOffset = 18;
  std::string bytes = folder.Read("corpus.sqlite");
  bytes[kWriteVersionOffset] = 3;
  folder.Write("corpus.sqlite", bytes);
}

// Asks the index for every position of the entry.
bool IsFoundEverywhere(Corpus& corpus, EntryId id) {
  const std::vector<PositionKey> keys = KeysOf(Unwrap(corpus.Get(id)).game);
  return std::all_of(keys.begin(), keys.end(), [&](PositionKey key) {
    return Unwrap(corpus.EntriesWith(key)) == std::vector{id};
  });
}

struct DamagedIndex : SampleCorpus {
  DamagedIndex() {
    Import(kRetiPgn);
    reti = Ids({}).at(0);
  }

  void Damage(const char* sql) { ASSERT_OK(corpus.database().RunScript(sql)); }

  EntryId reti{};
};

constexpr std::array kIndexDamage = {
    "DELETE FROM position_index", "DELETE FROM position_index WHERE bucket >= 0",
    "UPDATE position_index SET postings = '' WHERE bucket >= 0",
    "UPDATE position_index SET checksum = ~checksum",
    "UPDATE OR REPLACE position_index SET bucket = bucket + 1 WHERE bucket >= 0"};

TEST_F(DamagedIndex, HidesNoStudyWhicheverBitIsFlipped) {
  ForManySeeds([&](std::uint64_t seed) {
    RandomChess random(seed);
    const std::size_t bit = random.Below(64);
    const std::vector<PositionKey> keys = KeysOf(Unwrap(corpus.Get(reti)).game);
    const auto bucket = static_cast<std::int64_t>(
        static_cast<std::uint64_t>(keys[random.Below(keys.size())]) >> 48);
    std::string postings;
    ASSERT_TRUE(corpus.database()
                    .ForEachRow("SELECT postings FROM position_index WHERE bucket = ?", {bucket},
                                [&](const SqlRow& row) {
                                  postings = row.Bytes(0);
                                  return absl::OkStatus();
                                })
                    .ok());
    postings[bit / 8] = static_cast<char>(postings[bit / 8] ^ 1 << bit % 8);
    ASSERT_TRUE(corpus.database()
                    .Run("UPDATE position_index SET postings = ? WHERE bucket = ?",
                         {SqlBlob{postings}, bucket})
                    .ok());
    ASSERT_TRUE(IsFoundEverywhere(corpus, reti));
  });
}

TEST_F(DamagedIndex, IsMendedByALookUpAWriteOrAVerification) {
  for (const char* const damage : kIndexDamage) {
    SCOPED_TRACE(damage);
    Damage(damage);
    EXPECT_TRUE(IsFoundEverywhere(corpus, reti));
    EXPECT_FALSE(Unwrap(corpus.VerifyIndex()));
    Damage(damage);
    EXPECT_TRUE(Unwrap(corpus.VerifyIndex()));
    EXPECT_FALSE(Unwrap(corpus.VerifyIndex()));
    Damage(damage);
    EXPECT_EQ(Import("{again}" + kRetiPgn.substr(0, kRetiPgn.find("1.Kg7")) + "1.Kg7 *").imported,
              1);
    EXPECT_FALSE(Unwrap(corpus.VerifyIndex()));
    Damage(damage);
    ASSERT_OK(corpus.Remove(std::vector{Ids({}).at(1)}));
    EXPECT_FALSE(Unwrap(corpus.VerifyIndex()));
  }
}

TEST_F(DamagedIndex, IsFoundOutByVerificationWhenItIsWholeButStale) {
  Damage("CREATE TABLE stale AS SELECT * FROM position_index");
  Import(kRookPgn);
  Damage("DELETE FROM position_index; INSERT INTO position_index SELECT * FROM stale");
  EXPECT_TRUE(Unwrap(corpus.VerifyIndex()));
  EXPECT_TRUE(IsFoundEverywhere(corpus, Ids({}).at(1)));
}

TEST_F(DamagedIndex, IsReportedAndWorkedAroundInAReadOnlyFile) {
  Damage(kIndexDamage[1]);
  MakeReadOnly(folder);
  std::string said;
  Corpus reader =
      Unwrap(Corpus::OpenForReading(folder.path(), {[&](const std::string& why) { said += why; }}));
  EXPECT_TRUE(IsFoundEverywhere(reader, reti));
  EXPECT_TRUE(Contains(said, "the index of positions is damaged"));
}

// Written by miner 0.1: Réti's study as entry 121, Saavedra's as 122, and a zugzwang.
struct FirstVersion : testing::Test {
  FirstVersion() {
    std::filesystem::copy(MINER_SOURCE_DIR "/tests/corpus/fixtures/version-1.sqlite",
                          folder.path() / "corpus.sqlite");
  }

  static void ExpectAllEntries(Corpus& corpus) {
    const Entry reti = Unwrap(corpus.Get(EntryId{121}));
    EXPECT_EQ(ToPgn(reti.game), ToPgn(Unwrap(ParsePgn(kRetiPgn))));
    EXPECT_EQ(reti.verdict, EntryVerdict::kConfirmed);
    EXPECT_EQ(Unwrap(Search(corpus, {})).size(), 3);
    EXPECT_TRUE(IsFoundEverywhere(corpus, EntryId{121}));
    EXPECT_TRUE(IsFoundEverywhere(corpus, EntryId{122}));
    EXPECT_EQ(Unwrap(corpus.EntriesWith(KeyOf(Fen("Ka7 Pb6 - Kc6 Pb7")))).at(0), EntryId{123});
  }

  TempFolder folder;
};

TEST_F(FirstVersion, IsMigratedWhole) {
  Corpus corpus = Unwrap(Corpus::OpenForReading(folder.path()));
  EXPECT_EQ(Unwrap(corpus.database().Version()), 4);
  EXPECT_FALSE(Unwrap(corpus.VerifyIndex()));
  ExpectAllEntries(corpus);
  const std::string exported = ToPgn(Unwrap(corpus.Get(EntryId{122})).game);
  EXPECT_EQ(Unwrap(ImportFiles(corpus, std::vector{folder.Write("a.pgn", exported)})).duplicates,
            1);
}

TEST(SecondVersion, KnowsAStudyThatIsNowReadBetter) {
  TempFolder folder;
  const std::vector files = {folder.Write(
      "a.pgn",
      "[White \"Doe J, Roe R\"] [FEN \"Kd7 Pc4 - Ke5 Pf7\"] 1.c5 Kd5 (1...f5 {main}) 1-0")};
  {
    Game stored = Unwrap(ParsePgn(folder.Read("a.pgn")));
    stored.notes(Game::NodeAt(3)).comment = "main";
    EntryRow row = RowOf(stored);
    row.fingerprint = 1;
    Corpus corpus = Unwrap(Corpus::Open(folder.path()));
    ASSERT_OK(corpus.Write([&](CorpusWriter& writer) { return writer.Add(row, "a").status(); }));
    ASSERT_OK(corpus.database().RunScript("PRAGMA user_version = 2"));
  }
  Corpus corpus = Unwrap(Corpus::Open(folder.path()));
  EXPECT_EQ(Unwrap(ImportFiles(corpus, files)).duplicates, 1);
}

TEST_F(FirstVersion, AnswersWhenReadOnlyAndRefusesWritingAtOnce) {
  MakeReadOnly(folder);
  const std::string before = folder.Read("corpus.sqlite");
  Corpus corpus = Unwrap(Corpus::OpenForReading(folder.path()));
  ExpectAllEntries(corpus);
  EXPECT_TRUE(
      FailsWith(Corpus::Open(folder.path()), "read-only", absl::StatusCode::kPermissionDenied));
  EXPECT_TRUE(folder.Read("corpus.sqlite") == before);
}

TEST_F(FirstVersion, StaysAsItWasWhereverItsMigrationAndAnImportAreStopped) {
  const std::vector<std::string> files = {folder.Write("rook.pgn", kRookPgn)};
  for (int allowed = 0;; ++allowed) {
    int asked = 0;
    absl::StatusOr<Corpus> corpus =
        Corpus::Open(folder.path(), {.is_stopped = [&] { return ++asked > allowed; }});
    const std::string before = folder.Read("corpus.sqlite");
    const absl::Status status =
        corpus.ok() ? ImportFiles(*corpus, files).status() : corpus.status();
    if (status.ok()) break;
    ASSERT_TRUE(absl::IsCancelled(status)) << status;
    ASSERT_TRUE(folder.Read("corpus.sqlite") == before);
  }
  Corpus corpus = Unwrap(Corpus::Open(folder.path()));
  EXPECT_EQ(Unwrap(Search(corpus, {})).size(), 4);
  EXPECT_FALSE(Unwrap(corpus.VerifyIndex()));
}

TEST(StoppedSearch, GivesNoPartialAnswer) {
  int asked = 0;
  int allowed = std::numeric_limits<int>::max();
  Corpus corpus = Unwrap(Corpus::OpenForReading(TempFolder().path(),
                                                {.is_stopped = [&] { return ++asked > allowed; }}));
  allowed = asked + 10;
  EXPECT_TRUE(absl::IsCancelled(Search(corpus, {}).status()));
}

}  // namespace
}  // namespace miner
