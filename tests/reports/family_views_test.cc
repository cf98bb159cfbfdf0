#include <nlohmann/json.hpp>

#include "reports/json/family_json.h"
#include "reports/text/family_text.h"
#include "reports/text/numbers.h"
#include "reports/text/point_words.h"
#include "tests/support/literals.h"
#include "tests/support/status.h"

namespace miner {
namespace {

TEST(FamilyViews, CountWhatCastlingOrEnPassantUpsets) {
  MiningResult result;
  result.request.family.material = MaterialNamed("KRKP");
  result.counts.Add({Outcome::kWin, Plies(1)}, 9);
  EXPECT_FALSE(Contains(FamilyText(result, {}), "upset"));
  result.funnel = {.pool = 9, .upset_by_rights = 7};
  EXPECT_TRUE(Contains(FamilyText(result, {}), "upset by rights  7  dropped"));
  EXPECT_EQ(FamilyJson(result, {})["pool"]["upset_by_rights"], 7);
}

TEST(FamilyViews, AddTheRankingToTheTimeOfAnEstimate) {
  FamilyEstimate estimate;
  estimate.cost.seconds = 20;
  EXPECT_FALSE(Contains(EstimateText(estimate), "ranking"));
  estimate.ranking_seconds = 30;
  EXPECT_TRUE(Contains(EstimateText(estimate), DurationText(50)));
  EXPECT_TRUE(Contains(EstimateText(estimate), DurationText(30)));
  const Json json = EstimateJson(estimate);
  EXPECT_EQ(json["seconds"], 20);
  EXPECT_EQ(json["ranking_seconds"], 30);
}

TEST(FamilyViews, ThePointNamesNoDeedTwice) {
  Candidate study{Fen("2q5/1N3k2/B2R4/8/3K3R/8/pn6/8 w"), {Outcome::kWin}};
  for (const Move& move :
       SanLine(study.position, "Nd8+ Qxd8 Rh7+ Kg8 Rxd8+ Kxh7 Ra8 a1=Q Bd3+ Nxd3+ Rxa1"))
    study.line.moves.push_back({move});
  study.ending = Ending();
  EXPECT_TRUE(
      Contains(PointText(study), "checks at moves 1 and 2, wins the queen and wins another queen"));
}

}  // namespace
}  // namespace miner
