#include "miner/family/family.h"

#include <gtest/gtest.h>

#include "miner/family/family_options.h"
#include "tests/miner/families.h"
#include "tests/support/literals.h"
#include "tests/support/random_chess.h"
#include "tests/support/status.h"

namespace miner {
namespace {

TEST(FamilyOptions, AFixTakesSquaresFilesRanksAndRectangles) {
  const std::vector<std::pair<const char*, int>> rows = {
      {"wK=g1", 1},     {"bP=c7,c6", 2},  {"wR=a", 8},      {"wP=5", 8},
      {"wN=a1-d4", 16}, {"wN=d1-a4", 16}, {"WS = a-c", 24}, {"bq=2-3,h8", 17}};
  for (const auto& [text, squares] : rows) {
    EXPECT_EQ(Unwrap(ParseFix(text)).squares.Count(), squares) << text;
  }
}

TEST(FamilyOptions, AMistypedValueIsQuoted) {
  for (const char* text : {"wK", "wX=a1", "K=a1", "wK=i9", "wK=", "wK=a1-", "wK=a-4", "wK=a1=b2"}) {
    EXPECT_TRUE(FailsWith(ParseFix(text), text));
  }
  for (const char* text : {"sam", "bz", "a:b:c", ":", "bb"}) {
    EXPECT_TRUE(FailsWith(ParsePawnFiles(text), text));
  }
}

TEST(FamilyOptions, AnyFixIsReadBackAsWritten) {
  RandomChess random(6);
  for (int i = 0; i < 500; ++i) {
    Fix fix{{kColors[random.Below(2)], kRoles[random.Below(6)]}, {}};
    for (std::size_t n = 0; n <= random.Below(3); ++n) {
      fix.squares |= i % 2 == 0 ? Bitboard::File(static_cast<int>(random.Below(8)))
                                : Bitboard::Of(Square::FromIndex(random.Below(64)));
    }
    EXPECT_EQ(Unwrap(ParseFix(FixText(fix))), fix) << FixText(fix);
  }
}

TEST(Family, AContradictionNamesItsOption) {
  EXPECT_TRUE(FailsWith(CheckFamily(FamilyOf("KPPKP", "same")), "ac:bc"));
  EXPECT_TRUE(FailsWith(CheckFamily(FamilyOf("KPPKP", "bd")), "ac:bc"));
  EXPECT_TRUE(FailsWith(CheckFamily(FamilyOf("KPKP", "bd")), "⟨pawns_files⟩ bd"));
  EXPECT_TRUE(FailsWith(CheckFamily(FamilyOf("KRK", "same")), "no pawns"));
  EXPECT_TRUE(FailsWith(CheckFamily(FamilyOf("KPK", "", {"wQ=a1"})), "no White queen"));
  EXPECT_TRUE(FailsWith(CheckFamily(FamilyOf("KPK", "", {"wP=8"})), "⟨fix⟩ wP=8"));
  EXPECT_TRUE(FailsWith(CheckFamily(FamilyOf("KPK", "", {"wK=a1", "wK=b1"})), "⟨fix⟩ wK=a1"));
  EXPECT_TRUE(FailsWith(CheckFamily(FamilyOf("KPKP", "b", {"wP=c2"})), "contradicts"));
  Family family = FamilyOf("KBK");
  family.bishops = Bishops::kSame;
  EXPECT_TRUE(FailsWith(CheckFamily(family), "⟨bishops⟩"));
}

TEST(Family, LikeKeepsTheFilesAndWhichPawnsFace) {
  const Family family = FamilyLike(Fen("Kg1 Pb2 d6 - Kh8 Pb7 d4"));
  EXPECT_EQ(PawnFilesText(family.pawn_files), "bd:bd");
  EXPECT_EQ(family.pawn_files.facing, "b");
  EXPECT_TRUE(Contains(family, Fen("Ka1 Pb5 d2 - Kh8 Pb6 d4")));
  EXPECT_FALSE(Contains(family, Fen("Ka1 Pb6 d2 - Kh8 Pb5 d4")));
  EXPECT_EQ(FamilyLike(Fen("Kg1 Pb2 d2 - Kh8 Pb7 d7")), FamilyOf("KPPKPP", "db"));
}

TEST(Family, EachConstraintMeansWhatItSays) {
  Family passed = FamilyOf("KPKP");
  passed.no_passed_pawns = true;
  EXPECT_TRUE(Contains(passed, Fen("Ka1 Pb2 - Kh8 Pc3")));
  EXPECT_FALSE(Contains(passed, Fen("Ka1 Pb3 - Kh8 Pc3")));
  EXPECT_FALSE(Contains(passed, Fen("Ka1 Pb2 - Kh8 Pd7")));

  Family blocked = FamilyOf("KPKP");
  blocked.no_blocked_pawns = true;
  EXPECT_FALSE(Contains(blocked, Fen("Ka1 Pb4 - Kh8 Pb5")));
  EXPECT_TRUE(Contains(blocked, Fen("Ka1 Pb5 - Kh8 Pb4")));

  Family bishops = FamilyOf("KBKB");
  bishops.bishops = Bishops::kOpposite;
  EXPECT_TRUE(Contains(bishops, Fen("Ka1 Bc1 - Kh8 Bc8")));
  EXPECT_FALSE(Contains(bishops, Fen("Ka1 Bc1 - Kh8 Bf8")));

  const Family two = FamilyOf("KNNK", "", {"wN=a1,b1", "wN=a1"});
  EXPECT_TRUE(Contains(two, Fen("Kd4 Na1 Nb1 - Kh8")));
  EXPECT_FALSE(Contains(two, Fen("Kd4 Na1 Nc1 - Kh8")));
}

}  // namespace
}  // namespace miner
