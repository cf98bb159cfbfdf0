#include "chess/notation/pgn_reader.h"
#include "chess/notation/pgn_writer.h"
#include "chess/play/symmetry.h"
#include "corpus/store/game_codec.h"
#include "corpus/summary.h"
#include "tests/corpus/sample_corpus.h"
#include "tests/support/literals.h"
#include "tests/support/random_chess.h"

namespace miner {
namespace {

using CorpusStore = SampleCorpus;

TEST(PositionKey, IsBlindToSymmetryAndColourAndToNothingElse) {
  ForManySeeds([](std::uint64_t seed) {
    RandomChess random(seed);
    const Position position = random.PositionOf(random.MaterialOf(3));
    for (const Symmetry symmetry : SymmetriesOf(position)) {
      ASSERT_TRUE(KeyOf(symmetry(position)) == KeyOf(position));
      ASSERT_TRUE(KeyOf(SwapColors(symmetry(position))) == KeyOf(position));
    }
    ASSERT_TRUE(KeyOf(position.board(), Opposite(position.turn())) != KeyOf(position));
  });
  EXPECT_NE(KeyOf(Fen("Ka1 Pc3 - Kh2")), KeyOf(Fen("Ka8 Pc6 - Kh7")));
}

TEST(GameCodec, KeepsEveryKindOfMoveAndNote) {
  const Game game =
      Unwrap(ParsePgn("[White \"é\"] [FEN \"5r1k/4P3/8/1pP5/8/8/5P2/R3K1N1 w Q b6 3 9\"] {first} "
                      "9.cxb6 $1 $200 ({or} 9.exf8=N {so}) -- 10.O-O-O Rxf2 *"));
  std::string bytes = EncodeGame(game);
  EXPECT_EQ(ToPgn(DecodeGame(game.start(), bytes).value()), ToPgn(game));
  bytes[bytes.size() / 2] ^= 1;
  EXPECT_FALSE(DecodeGame(game.start(), bytes));
  EXPECT_FALSE(DecodeGame(game.start(), ""));
}

TEST(StarterCorpus, HasAHundredClassicsAndMakesNoFile) {
  const TempFolder folder;
  Corpus corpus = Unwrap(Corpus::OpenForReading(folder.path()));
  const CorpusSummary summary = Unwrap(Summarize(corpus));
  EXPECT_GE(summary.studies, 100);
  EXPECT_LT(summary.last_year.value(), 1960);
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST_F(CorpusStore, KeepsTheWholeStudyAndRejectsOnlyBadOnes) {
  const ImportReport report = Import(kRetiPgn + "[FEN \"Ka1 - Kb1\"] *\n" + kRookPgn);
  EXPECT_EQ(report.imported, 2);
  EXPECT_EQ(report.rejected, 1);
  EXPECT_TRUE(Contains(report.rejections.at(0), "sample.pgn:4: illegal position"));
  const Entry entry = Unwrap(corpus.Get(Ids({}).at(0)));
  EXPECT_EQ(ToPgn(entry.game), ToPgn(Unwrap(ParsePgn(kRetiPgn))));
  EXPECT_EQ(entry.origin, "sample.pgn");
}

TEST_F(CorpusStore, CallsARepeatAnExportOrAMirrorImageADuplicate) {
  Import(kRetiPgn + kRookPgn + kTrebuchetPgn);
  std::string exported;
  for (const EntryId id : Ids({})) exported += ToPgn(Unwrap(corpus.Get(id)).game);
  const ImportReport report = Import(kRetiPgn + exported + "[FEN \"Kh7 Pg6 - Kf6 Pg7\"] 1. -- 0-1");
  EXPECT_EQ(report.imported, 0);
  EXPECT_EQ(report.duplicates, 5);
  EXPECT_EQ(Import("[Source \"x\"]" + std::string(kRookPgn).replace(8, 3, "951")).imported, 1);
}

TEST_F(CorpusStore, KeepsNothingOfAnImportThatFails) {
  const std::vector<std::string> files = {folder.Write("good.pgn", kRetiPgn),
                                          folder.PathOf("none")};
  EXPECT_TRUE(FailsWith(ImportFiles(corpus, files), "cannot read"));
  EXPECT_TRUE(Ids({}).empty());
}

TEST_F(CorpusStore, IndexesEveryLineUntilTheEntryIsRemoved) {
  Import(kRetiPgn + kRookPgn);
  const std::vector<EntryId> ids = Ids({});
  const PositionKey in_try = KeyOf(Fen("Kh8 Pc7 - Kb7 Ph5"));
  EXPECT_EQ(Unwrap(corpus.EntriesWith(in_try)), std::vector{ids[0]});
  EXPECT_TRUE(FailsWith(corpus.Remove(std::vector{ids[0], EntryId{9999}}), "no entry 9999"));
  EXPECT_EQ(Ids({}), ids);
  ASSERT_OK(corpus.Remove(std::vector{ids[0]}));
  EXPECT_TRUE(Unwrap(corpus.EntriesWith(in_try)).empty());
  EXPECT_EQ(Unwrap(corpus.EntriesWith(KeyOf(Fen("Kb3 Rc1 - Kg7 Nh8")))), std::vector{ids[1]});
}

TEST_F(CorpusStore, GivesAZugzwangTheDepthItLacked) {
  Import("[FEN \"Ka7 Pb6 - Kc6 Pb7\"] 1. -- 0-1");
  EXPECT_EQ(Import(kTrebuchetPgn).duplicates, 1);
  EXPECT_EQ(AsZugzwang(Unwrap(corpus.Get(Ids({}).at(0))).game)->depth[Color::kWhite], 14);
}

TEST_F(CorpusStore, ReportsADamagedEntryAndLetsItBeRemoved) {
  Import(kRetiPgn);
  ASSERT_OK(corpus.database().Run("UPDATE entries SET game = substr(game, 2)"));
  EXPECT_TRUE(FailsWith(corpus.Get(Ids({}).at(0)), "is damaged", absl::StatusCode::kDataLoss));
  EXPECT_OK(corpus.Remove(Ids({})));
}

}  // namespace
}  // namespace miner
