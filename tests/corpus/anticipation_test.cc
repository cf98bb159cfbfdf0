#include "corpus/precedents/anticipation.h"

#include "tests/corpus/sample_corpus.h"
#include "tests/support/literals.h"

namespace miner {
namespace {

struct Anticipating : SampleCorpus {
  using Kind = Anticipation::Kind;

  Anticipating() { Import(kRetiPgn + kRookPgn + kTrebuchetPgn); }

  Precedents Find(const char* fen, const char* line) {
    return Unwrap(PrecedentFinder(corpus).Find(Fen(fen), SanLine(Fen(fen), line)));
  }
};

TEST_F(Anticipating, KnowsAStudyMirroredWithColoursReversed) {
  const Anticipation found = Find("Kh3 Pa4 - Ka1 Pf3 b", "Kb2 a5 Kb3").anticipations.at(0);
  EXPECT_EQ(found.kind, Kind::kKnownStudy);
  EXPECT_EQ(found.study.heading.Title(), "Réti, R, 1921");
  EXPECT_TRUE(found.transform.reverses_colors);
  EXPECT_EQ(found.transform.symmetry, Symmetry::MirrorFiles());
  EXPECT_EQ(found.shared_plies, 2);
}

TEST_F(Anticipating, KnowsAPawnlessStudyRotated) {
  EXPECT_EQ(Find("Kc7 Ra6 - Kg2 Nh1", "").anticipations.at(0).kind, Kind::kKnownStudy);
}

TEST_F(Anticipating, FindsAPositionInsideAStudyOrItsTry) {
  const Anticipation inside = Find("Kf6 Pc6 - Kb6 Ph4", "Ke5").anticipations.at(0);
  EXPECT_EQ(inside.kind, Kind::kInsideStudy);
  EXPECT_EQ(inside.theirs.move_number(), 3);
  EXPECT_FALSE(inside.in_side_line);
  EXPECT_TRUE(Find("Kh8 Pc7 - Kb7 Ph5", "").anticipations.at(0).in_side_line);
}

TEST_F(Anticipating, SaysWhereALineJoinsAStudyAndForHowLong) {
  const Anticipation found =
      Find("Kg5 Pc6 - Ka6 Ph4", "Kf6 Kb6 Ke5 h3 Kd6 Ka5").anticipations.at(0);
  EXPECT_EQ(found.kind, Kind::kRunsInto);
  EXPECT_EQ(found.ply, 1);
  EXPECT_EQ(found.shared_plies, 4);
  EXPECT_TRUE(Find("Kg5 Pc6 - Ka6 Ph4", "Kf6 Kb6 Ke6 h3 Kd7").anticipations.empty());
}

TEST_F(Anticipating, FindsAShiftedStudy) {
  const Anticipation found = Find("Kh7 Pc5 - Ka5 Ph4", "Kg6 h3").anticipations.at(0);
  EXPECT_EQ(found.kind, Kind::kKnownStudy);
  EXPECT_EQ(found.transform.shift, (Shift{0, 1}));
  EXPECT_EQ(found.shared_plies, 2);
}

TEST_F(Anticipating, FindsTheSameMechanismAndTheSameFinaleAmongOtherMen) {
  Import("[FEN \"r6k/5Npp/8/8/2Q5/8/8/7K b\"] 1...Kg8 2.Nh6+ Kh8 3.Qg8+ Rxg8 4.Nf7# 1-0");
  const Anticipation mechanism =
      Find("k3r3/ppN3p1/7p/8/8/6Q1/4q1PP/7K b", "Kb8 Na6+ Ka8 Qb8+ Rxb8 Nc7#").anticipations.at(0);
  EXPECT_EQ(mechanism.kind, Kind::kSameMechanism);
  EXPECT_EQ(mechanism.shared_moves.size(), 6);
  EXPECT_EQ(Find("kr6/pp4p1/8/3N4/8/8/4q1PP/7K w", "Nc7#").anticipations.at(0).kind,
            Kind::kSameFinale);
  EXPECT_TRUE(Find("kb6/pp4p1/8/3N4/8/8/4q1PP/2R4K w", "Nc7+").anticipations.empty());
}

TEST_F(Anticipating, NamesAZugzwangOnTheWayButCallsItNoAnticipation) {
  const Precedents found = Find("Kb8 Pb6 - Kc6 Pb7", "Ka7 Kd5 Kxb7");
  ASSERT_EQ(found.zugzwangs.size(), 1);
  EXPECT_EQ(found.zugzwangs[0].ply, 1);
  EXPECT_TRUE(found.anticipations.empty());
}

TEST_F(Anticipating, RanksAStudyFirstWhenOneManHasMoved) {
  const Precedents found = Find("Kb8 Pf6 - Kh6 Pa5", "");
  EXPECT_TRUE(found.anticipations.empty());
  ASSERT_EQ(found.look_alikes.size(), 2);
  EXPECT_EQ(found.look_alikes[0].study.heading.year, 1921);
  EXPECT_NEAR(found.look_alikes[0].distance, 1, 0.3);
}

}  // namespace
}  // namespace miner
