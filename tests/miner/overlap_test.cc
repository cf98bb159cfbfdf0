#include "miner/indicators/overlap.h"

#include "chess/play/symmetry.h"
#include "miner/family/family_options.h"
#include "tests/support/literals.h"
#include "tests/support/status.h"
#include "tests/support/tables.h"

namespace miner {
namespace {

TEST(Overlap, ChanceIsHypergeometric) {
  EXPECT_NEAR(ChanceOfAtLeast(2, 2, 4, 52), 1.0 / 221, 1e-12);  // Two aces from two cards.
  EXPECT_NEAR(ChanceOfAtLeast(1, 2, 4, 52), 33.0 / 221, 1e-12);
  EXPECT_NEAR(ChanceOfAtLeast(0, 5, 50, 52), 1, 1e-12);
}

TEST(Overlap, CountsEachPositionOnceAndLooksPastAnIntroduction) {
  const Position grigoriev = Fen("Kg6 Pa2 - Kf3 Pc7");
  Game introduced(Fen("Kb4 Pb2 - Kg6 Pg7 Nb5"));
  introduced.AddLine(Game::kRoot, SanLine(introduced.start(), "Kxb5 Kh7"));
  const std::vector<Game> studies = {Game(grigoriev), Game(Symmetry::MirrorFiles()(grigoriev)),
                                     introduced, Game(Fen("Ke6 Pe5 - Ke8"))};

  const Family family{.material = MaterialNamed("KPKP"),
                      .pawn_files = Unwrap(ParsePawnFiles("different"))};
  const Overlap overlap = Unwrap(MeasureOverlap(TestTables(), family, studies, 5000));
  EXPECT_EQ(overlap.wins, 1'439'137);
  EXPECT_EQ(overlap.min_dtz, Plies(9));
  ASSERT_EQ(overlap.studies.size(), 2);
  EXPECT_EQ(overlap.studies[0].rank, 313 + 9 + 1);
  EXPECT_EQ(overlap.studies_in_top, 1);
  EXPECT_DOUBLE_EQ(overlap.expected_in_top, 2.0 * static_cast<double>(overlap.top) / 1'439'137);
}

}  // namespace
}  // namespace miner
