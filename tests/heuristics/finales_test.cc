// Each position is worked out square by square in the comment beside it.
#include <gtest/gtest.h>

#include "chess/motifs/mate_picture.h"
#include "chess/notation/san.h"
#include "heuristics/ideas/ending.h"
#include "heuristics/ideas/manoeuvres.h"
#include "heuristics/moves/meeting.h"
#include "tests/support/literals.h"
#include "tests/support/status.h"
#include "tests/support/tables.h"

namespace miner {
namespace {

TEST(MatePicture, HasJustTheTraitsThatItsSquaresGive) {
  const std::vector<std::pair<const char*, const char*>> rows = {
      // The rook has d8 and f8, the king d7, e7 and f7.
      {"Ke6 Ra8 - Ke8 b", "ideal model pure mirror "},
      // The same, with an idle pawn, and with an idle knight.
      {"Ke6 Ra8 Pa2 - Ke8 b", "model pure mirror "},
      {"Ke6 Ra8 Nh1 - Ke8 b", "pure mirror "},
      // King and queen both have d7 and f7.
      {"Ke6 Qe7 - Ke8 b", ""},
      // Smothered: g8, g7 and h7 are blocked. White's king is idle.
      {"Ka1 Nf7 - Kh8 Rg8 Pg7 Ph7 b", "model pure self-block "},
      // h7 is blocked, and the bishop has it too.
      {"Ka1 Nf7 Bb1 - Kh8 Rg8 Pg7 Ph7 b", "self-block "},
      // Stalemate: the king has a7 and b7, and the bishop blocks b8 and is pinned.
      {"Ka8 Bb8 - Kb6 Rh8 w", "ideal model pure pin "},
      // Stalemate: the pawn has b8, and the king b7 and the pawn.
      {"Kb6 Pa7 - Ka8 b", "ideal model pure "},
      // Stalemate: the queen has a7, b7 and b8 alone.
      {"Kh1 Qb6 - Ka8 b", "model pure mirror "},
      // The rooks have the d- and f-files, and the queen the king's own; from e6, d5 and f5 too.
      {"Ka8 Rd1 Rf1 Qe8 - Ke4 b", "mid-board model pure mirror "},
      {"Ka8 Rd1 Rf1 Qe6 - Ke4 b", "mid-board mirror "}};
  for (const auto& [fen, wanted] : rows) {
    ASSERT_TRUE(IsFinale(Fen(fen))) << fen;
    std::string traits;
    for (const MatePicture::Trait trait : MatePicture::kTraits) {
      if (MatePicture::Of(Fen(fen)).Has(trait)) traits.append(TraitName(trait)).append(" ");
    }
    EXPECT_EQ(traits, wanted) << fen;
  }
}

TEST(MatePicture, AnEchoIsTheSamePictureOnOtherSquares) {
  const Position mate = Fen("Ke6 Ra8 - Ke8 b");
  EXPECT_TRUE(IsEcho(mate, Fen("Kd6 Ra8 - Kd8 b")));
  EXPECT_TRUE(IsEcho(mate, Fen("Kc4 Ra8 - Ka4 b")));
  EXPECT_FALSE(IsEcho(mate, Fen("Ke6 Rh8 - Ke8 b")));
  EXPECT_FALSE(IsEcho(mate, Fen("Kg6 Ra8 - Kh8 b")));
}

TEST(Domination, APieceIsLostOnAllItsSquares) {
  // The knight has b3, b7, c4 and c6. The queen guards them all, and the king takes it if it stays.
  EXPECT_TRUE(Unwrap(IsDomination(TestTables(), Fen("Kb5 Qd5 - Kg1 Na5 b"))));
  // The rook does not guard b3, and has no check that attacks it.
  EXPECT_FALSE(Unwrap(IsDomination(TestTables(), Fen("Kb5 Rh8 - Kg1 Na5 b"))));
  // In the corner it has only two squares.
  EXPECT_FALSE(Unwrap(IsDomination(TestTables(), Fen("Kb7 Qd5 - Kh2 Na8 b"))));
}

Ending EndOf(Goal goal, const char* fen, const char* line) {
  return Unwrap(EndingOf(TestTables(), goal, Fen(fen), SanLine(Fen(fen), line)));
}

TEST(Ending, IsClearWhereAClubPlayerSeesTheResult) {
  using Kind = Ending::Kind;
  EXPECT_EQ(EndOf(Goal::kWin, "Kc2 Pc7 - Ka1 Rd4", "c8=R").kind, Kind::kOpen);
  EXPECT_EQ(EndOf(Goal::kWin, "Kc2 Pc7 - Ka1 Rd4", "c8=R Ra4 Kb3").kind, Kind::kPlain);
  EXPECT_EQ(EndOf(Goal::kDraw, "Kh1 Rb1 - Ka4 Qf2", "Rb4+ Kxb4").kind, Kind::kStalemate);
  EXPECT_EQ(EndOf(Goal::kDraw, "Kh1 Rb1 - Ka4 Qf2", "Ra1+ Kb4 Rb1+ Ka4").kind,
            Kind::kPositionalDraw);
}

TEST(Ending, AMateSaysWhetherBlackHelped) {
  // 3...Ra4 is Black's only move.
  const Ending forced = EndOf(Goal::kWin, "Kc2 Pc7 - Ka1 Rd4", "c8=R Rh4 Ra8+ Ra4 Rxa4#");
  EXPECT_EQ(forced.kind, Ending::Kind::kMate);
  EXPECT_FALSE(forced.escape);
  // Black can give up the rook instead, which is as plain a loss.
  const Ending or_rook = EndOf(Goal::kWin, "Kc2 Pc7 - Ka1 Rd4", "c8=R Ra4 Kb3 Ra8 Rc1#");
  EXPECT_TRUE(or_rook.escape && or_rook.IsClear());
  // A check with the rook would put up a long fight.
  EXPECT_TRUE(EndOf(Goal::kWin, "Kb6 Qc1 - Ka8 Rh2", "Qd1 Rg2 Qd8#").is_cooperative);
}

TEST(Manoeuvres, ASystematicMovementRepeatsThreeTimes) {
  const Position start = Fen("Kb6 Pc6 - Ka1 Rd5");
  EXPECT_EQ(FindSystematicMovement(SanLine(start, "c7 Rd6+ Kb5 Rd5+ Kb4 Rd4+ Kb3")), 1U);
  EXPECT_EQ(FindSystematicMovement(SanLine(start, "c7 Rd6+ Kb5 Rd5+ Kb4 Rd4+ Kc3")), std::nullopt);
}

}  // namespace
}  // namespace miner
