#include "chess/notation/zugzwang_file.h"

#include <algorithm>

#include "chess/notation/pgn_reader.h"
#include "chess/notation/pgn_writer.h"
#include "chess/play/symmetry.h"
#include "tests/support/literals.h"
#include "tests/support/status.h"

namespace miner {
namespace {

TEST(ZugzwangFile, TurnsEveryImageToTheOneItShows) {
  for (const char* const men :
       {"Kb6 Rh1 - Kg3 Ne1", "Kc6 Rh1 - Kg5 Ne1", "Kc6 Rh4 - Kf3 Ne1", "Kh1 Pc7 Ph2 - Kh8",
        "Kh1 Pa4 Ph4 - Kh8 Pb6", "Kb1 Pd4 Pe4 - Kh8", "Kg1 Ra1 - Kh8 Pd7"}) {
    const Position shown = Fen(men);
    for (const Symmetry symmetry : SymmetriesOf(shown)) {
      EXPECT_EQ(ZugzwangOrientation(symmetry(shown)), shown);
    }
  }
}

TEST(ZugzwangFile, OrdersMaterialsAsBeasleyDoes) {
  std::vector<Material> materials;
  for (const char* const name : {"KPK", "KRKB", "KRKN", "KRKP", "KNKP", "KPKB", "KPKN", "KPKP",
                                 "KBPK", "KNPK", "KPPK", "KQKRB"}) {
    materials.push_back(MaterialNamed(name));
  }
  EXPECT_TRUE(std::is_sorted(materials.begin(), materials.end(), MaterialPrecedes));
}

TEST(ZugzwangFile, WritesAFullPointZugzwangForBothColours) {
  const Zugzwang trebuchet{Fen("Ka7 Pb6 - Kc6 Pb7"), true, "DTM", {{14, 13}}};
  const std::vector<Zugzwang> entries = ZugzwangEntries({trebuchet});
  ASSERT_EQ(entries.size(), 2);
  EXPECT_EQ(entries[1].position, Fen("Kc3 Pb2 - Ka2 Pb3"));
  EXPECT_EQ(entries[1].Description(), "DTM 14 with BTM, 13 WTM");
  EXPECT_EQ(AsZugzwang(Unwrap(ParsePgn(ToPgn(ToGame(trebuchet))))), trebuchet);
}

TEST(ZugzwangFile, ReadsADepthToConversionOfZero) {
  const Zugzwang read = AsZugzwang(Unwrap(ParsePgn("[Event \"DTC 0 with BTM, draw WTM\"]"
                                                   "[FEN \"Ka6 Pb7 - Kb8\"] 1. -- 1/2-1/2")))
                            .value();
  EXPECT_EQ(read.metric, "DTC");
  EXPECT_EQ(read.depth[Color::kBlack], 0);
  EXPECT_FALSE(read.full_point);
}

}  // namespace
}  // namespace miner
