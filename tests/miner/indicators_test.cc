#include "miner/indicators/indicators.h"

#include <algorithm>
#include <set>

#include "heuristics/study/soundness.h"
#include "miner/indicators/base_rate.h"
#include "miner/mining/mining.h"
#include "tests/miner/families.h"
#include "tests/support/literals.h"
#include "tests/support/status.h"
#include "tests/support/tables.h"

namespace miner {
namespace {

constexpr std::string_view kGrigoriev = "Kg6 Pa2 - Kf3 Pc7";

Indicators IndicatorsOf(const Position& start, std::uint64_t tiles, IndicatorDetail detail) {
  SolvingBudget budget(TestTables(), tiles);
  const StudyJudgement study =
      Unwrap(JudgeStudy(TestTables(), start, {}, {.remarks = false, .budget = &budget}));
  return Unwrap(IndicatorFinder(TestTables()).Find(study, budget, detail));
}

TEST(Indicators, EachCountIsWhatMiningThatFamilyGives) {
  const Indicators indicators =
      IndicatorsOf(Fen(kGrigoriev), kDefaultSolvingBudget, IndicatorDetail::kAll);
  const MinedPosition& start = indicators.positions.at(0);
  EXPECT_EQ(start.dtz, Plies(9));
  ASSERT_EQ(start.places.size(), 6);
  EXPECT_EQ(start.places[0].family, FamilyLike(start.position));
  EXPECT_EQ(start.places[0].dtz, Plies(9));
  for (const FamilyPlace& place : start.places) {
    if (place.scope == FamilyScope::kMaterial) continue;
    const MiningResult mined = Unwrap(
        MineFamily(TestTables(), {.family = place.family, .min_dtz = 9, .keep_unreachable = true}));
    const auto survivors = std::count_if(
        mined.candidates.begin(), mined.candidates.end(),
        [&](const Candidate& other) { return other.line.unique_moves >= start.unique_moves; });
    EXPECT_EQ(place.positions, Count{mined.counts.Positions()});
    EXPECT_EQ(place.at_least_as_deep, Count{mined.funnel.pool});
    EXPECT_EQ(place.uncooked, Count{mined.candidates.size()});
    EXPECT_EQ(place.survivors, Count{static_cast<std::uint64_t>(survivors)});
  }
  EXPECT_TRUE(indicators.IsEasyToMine());
}

TEST(Indicators, ASampleIsLabelledRepeatsAndComesClose) {
  const auto take = [](std::uint64_t most) {
    const Family family{.material = MaterialNamed("KRvKN")};
    return Unwrap(DepthProfile::Take(Unwrap(FamilyTiles::Of(family)), TestTables(), most));
  };
  const Count exact = take(4096).WinsFrom(Plies(11));
  const Count sampled = take(1024).WinsFrom(Plies(11));
  EXPECT_FALSE(exact.estimated);
  EXPECT_TRUE(sampled.estimated);
  EXPECT_EQ(sampled, take(1024).WinsFrom(Plies(11)));
  EXPECT_NEAR(static_cast<double>(sampled.number) / static_cast<double>(exact.number), 1, 0.25);
}

TEST(Indicators, AFamilyBeyondTheBudgetIsNotCounted) {
  const Indicators indicators = IndicatorsOf(Fen("Kb4 Pb2 - Kh6 Pg7"), 9000, IndicatorDetail::kAll);
  const std::vector<FamilyPlace>& places = indicators.positions.at(0).places;
  EXPECT_TRUE(places[0].counted);
  EXPECT_EQ(places[1].scope, FamilyScope::kMaterial);
  EXPECT_FALSE(places[1].counted);
}

TEST(Indicators, NoBudgetFlipsTheAnswer) {
  int unknown = 0;
  int known = 0;
  for (const char* study : {"Kg6 Pa2 - Kf3 Pc7", "Kb4 Pb2 - Kh6 Pg7", "Kc3 Rc2 - Ka3 Ne6",
                            "Kb6 Pc6 - Ka1 Rd5", "Ke7 Rd4 - Ke5 Pd5"}) {
    std::set<Ease> answers;
    for (const std::uint64_t tiles : {12'000U, 30'000U, 100'000U, 2'500'000U}) {
      const Indicators indicators = IndicatorsOf(Fen(study), tiles, IndicatorDetail::kBrief);
      ++(indicators.IsEaseKnown() ? known : unknown);
      if (indicators.IsEaseKnown()) answers.insert(indicators.ease);
    }
    EXPECT_LE(answers.size(), 1) << study;
  }
  EXPECT_GT(unknown, 0);
  EXPECT_GT(known, 5);
}

TEST(Indicators, AStudyIsNotJudgedByItsLastMoveAlone) {
  const Position start = Fen("Kb6 Pc6 - Ka1 Rd5");
  const std::vector<Move> line =
      SanLine(start, "c7 Rd6+ Kb5 Rd5+ Kb4 Rd4+ Kb3 Rd3+ Kc2 Rd4 c8=R Ra4 Kb3");
  SolvingBudget small(TestTables(), 1000);
  const StudyJudgement study = Unwrap(
      JudgeStudy(TestTables(), start, line, {.extend = false, .remarks = false, .budget = &small}));
  SolvingBudget budget(TestTables(), kDefaultSolvingBudget);
  EXPECT_EQ(Unwrap(IndicatorFinder(TestTables()).Find(study, budget, IndicatorDetail::kBrief)).ease,
            Ease::kLastMoveAlone);
}

TEST(Indicators, AMinedStudyIsFoundAtItsPlace) {
  for (const Goal goal : {Goal::kWin, Goal::kDraw}) {
    const MiningResult mined = Unwrap(MineFamily(
        TestTables(),
        {.family = FamilyOf("KPKP", "c:h"), .goal = goal, .ranking = Ranking::kSolution}));
    const Candidate& third = *std::ranges::find(mined.candidates, 3U, &Candidate::group);
    SolvingBudget budget(TestTables(), kDefaultSolvingBudget);
    const StudyJudgement study =
        Unwrap(JudgeStudy(TestTables(), third.position, third.Moves(),
                          {.goal = goal, .remarks = false, .budget = &budget}));
    const SearchPlace place =
        Unwrap(IndicatorFinder(TestTables()).FindInSearches(study, budget)).at(0);
    EXPECT_EQ(place.search, SearchPlace::Search::kSolution);
    EXPECT_EQ(place.request.goal, goal);
    EXPECT_LE(place.to_look_at.value(), 3);
  }
}

TEST(Indicators, KnowAFindThatOnlyTheUsualRankingHas) {
  const Family family = FamilyOf("KPKP", "c:c");
  IndicatorFinder finder(TestTables());
  int by_only_moves = 0;
  const MiningResult mined = Unwrap(MineFamily(TestTables(), {.family = family}));
  for (const Candidate& find : mined.candidates) {
    if (Unwrap(finder.searches().IdeaWith({family, Goal::kWin, Ranking::kSolution}, find.position)))
      continue;
    SolvingBudget budget(TestTables(), kDefaultSolvingBudget);
    const StudyJudgement study = Unwrap(JudgeStudy(TestTables(), find.position, find.Moves(),
                                                   {.remarks = false, .budget = &budget}));
    for (const SearchPlace& place : Unwrap(finder.FindInSearches(study, budget))) {
      if (place.search != SearchPlace::Search::kOnlyMoves || !place.request.family.fixes.empty())
        continue;
      EXPECT_LE(place.idea.value(), find.group);
      ++by_only_moves;
    }
    if (by_only_moves > 0) break;
  }
  EXPECT_GT(by_only_moves, 0);
}

TEST(Indicators, MoreClassicsAreAsEasyAsAHarderStudy) {
  EXPECT_GE(BaseRateFor(0).classics, 400);
  EXPECT_EQ(BaseRateFor(0).as_easy, 0);
  EXPECT_LT(BaseRateFor(1).as_easy, BaseRateFor(kEasySurvivors).as_easy);
  EXPECT_LT(BaseRateFor(kEasySurvivors).as_easy, BaseRateFor(100'000).as_easy);
  EXPECT_LE(BaseRateFor(100'000).as_easy, BaseRateFor(100'000).classics);
}

}  // namespace
}  // namespace miner
