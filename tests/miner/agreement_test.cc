// The commands share one judge, so under one tolerance they never contradict each other.
#include <gtest/gtest.h>

#include <algorithm>

#include "chess/notation/fen.h"
#include "chess/notation/san.h"
#include "heuristics/study/soundness.h"
#include "miner/composing/introductions.h"
#include "miner/composing/neighbours.h"
#include "miner/mining/mining.h"
#include "tests/miner/families.h"
#include "tests/support/literals.h"
#include "tests/support/random_chess.h"
#include "tests/support/status.h"
#include "tests/support/tables.h"

namespace miner {
namespace {

constexpr std::uint64_t kFourMen = 5000;  // A budget of tiles.

class Agreement : public testing::TestWithParam<const char*> {
 protected:
  static Tolerance Tolerated() { return Unwrap(ParseTolerance(GetParam())); }

  // The end is marked, so that no move of the line can pass for proof.
  static Verdict Checked(const Position& start, const std::vector<Move>& line, Goal goal) {
    Game game(start);
    if (!line.empty()) game.notes(game.AddLine(Game::kRoot, line)).Add(Marker::kEnd);
    const JudgingOptions options{
        .goal = goal, .tolerance = Tolerated(), .extend = false, .remarks = false};
    return Unwrap(JudgeStudy(TestTables(), game, options)).verdict;
  }

  static void ExpectCheckAgrees(const Candidate& found, Goal goal) {
    SCOPED_TRACE(ToFen(found.position));
    if (found.line.key == Standing::kUndecided) return;
    const Verdict wanted = found.line.key == Standing::kCook ? Verdict::kCooked : Verdict::kSound;
    for (const std::vector<Move>& line : {found.Moves(), {}}) {
      const Verdict verdict = Checked(found.position, line, goal);
      EXPECT_TRUE(verdict == wanted || verdict == Verdict::kUndecided) << VerdictName(verdict);
    }
    for (const Move& cook : found.cooks) {
      EXPECT_NE(Checked(found.position, {cook}, goal), Verdict::kSound);
    }
  }

  static MiningResult Mined(const Family& family, Goal goal, Ranking ranking) {
    return Unwrap(MineFamily(TestTables(), {.family = family,
                                            .goal = goal,
                                            .ranking = ranking,
                                            .pool = 24,
                                            .keep_cooked = true,
                                            .tolerance = Tolerated()}));
  }
};

TEST_P(Agreement, CheckUpholdsWhatFamilySays) {
  std::map<Standing, int> keys;
  for (const Family& family : {FamilyOf("KPKR", "", {"wP=c7", "bK=a1"}), FamilyOf("KPKP", "b:d"),
                               FamilyOf("KRKP", "", {"wK=e1", "wR=a1", "bP=a3"})}) {
    for (const auto& [goal, ranking] :
         {std::pair(Goal::kWin, Ranking::kDtz), std::pair(Goal::kWin, Ranking::kSolution),
          std::pair(Goal::kDraw, Ranking::kSolution)}) {
      for (const Candidate& found : Mined(family, goal, ranking).candidates) {
        ExpectCheckAgrees(found, goal);
        ++keys[found.line.key];
      }
    }
  }
  EXPECT_GT(keys[Standing::kOnlyMove], 20);
  EXPECT_GT(keys[Standing::kCook], 2);
}

TEST_P(Agreement, CheckUpholdsNeighboursAndIntroductions) {
  RandomChess random(1895);
  std::size_t studies = 0;
  for (const Goal goal : {Goal::kWin, Goal::kDraw}) {
    const auto mined = Mined(FamilyOf("KPKP", "b:d"), goal, Ranking::kSolution).candidates;
    const Candidate& model = mined.at(random.Below(8));
    const Neighbourhood near = Unwrap(FindNeighbours(
        TestTables(), {.position = model.position, .budget = kFourMen, .tolerance = Tolerated()}));
    EXPECT_EQ(near.verdict, Verdict::kSound) << ToFen(model.position);
    for (const auto* list : {&near.same_idea, &near.twins}) {
      for (const NearbyStudy& one : *list) ExpectCheckAgrees(one.study, goal);
      studies += list->size();
    }
    const Introductions earlier = Unwrap(FindIntroductions(TestTables(), nullptr,
                                                           {.position = model.position,
                                                            .moves = 1,
                                                            .budget = kFourMen,
                                                            .tolerance = Tolerated()}))
                                      .exact;
    for (const Introduction& one : earlier.found) {
      if (one.by_search) continue;  // Its tables would take minutes.
      ExpectCheckAgrees(one.study, goal);
      ++studies;
    }
  }
  EXPECT_GT(studies, 5);
}

TEST_P(Agreement, AFamilyOfOnePositionGetsTheVerdictOfCheck) {
  RandomChess random(1922);
  int compared = 0;
  for (int round = 0; round < 60; ++round) {
    const Material material =
        MaterialNamed(std::array{"KPvKR", "KRvKP", "KPvKP"}.at(random.Below(3)));
    const Position start = random.PositionOf(material, Color::kWhite);
    Family family{.material = material};
    for (const Square square : start.board().Occupied()) {
      family.fixes.push_back({start.board().At(square).value(), Bitboard::Of(square)});
    }
    for (const Candidate& found : Mined(family, Goal::kWin, Ranking::kDtz).candidates) {
      ExpectCheckAgrees(found, Goal::kWin);
      ++compared;
    }
  }
  EXPECT_GT(compared, 15);
}

INSTANTIATE_TEST_SUITE_P(Tolerances, Agreement,
                         testing::Values("none", "time-wasters", "time-wasters,minor-duals"));

std::vector<std::string> CooksOfSaavedrasFourthMove(Ranking ranking, const char* tolerated) {
  const MiningResult result = Unwrap(MineFamily(
      TestTables(), {.family = FamilyOf("KPKR", "", {"wK=b4", "wP=c7", "bK=a1", "bR=d4"}),
                     .ranking = ranking,
                     .min_dtz = 1,
                     .keep_cooked = true,
                     .tolerance = Unwrap(ParseTolerance(tolerated))}));
  const Candidate& found = result.candidates.at(0);
  std::vector<std::string> cooks;
  for (const Move& cook : found.cooks) cooks.push_back(ToSan(found.position, cook));
  std::sort(cooks.begin(), cooks.end());
  return cooks;
}

TEST(OneJudge, ATimeWasterIsNoCookAndAMinorDualOnlyIfNotTolerated) {
  using Texts = std::vector<std::string>;
  for (const Ranking ranking : {Ranking::kOnlyMoves, Ranking::kSolution}) {
    EXPECT_EQ(CooksOfSaavedrasFourthMove(ranking, "time-wasters"), (Texts{"Kb3", "Kc3"}));
    EXPECT_EQ(CooksOfSaavedrasFourthMove(ranking, "time-wasters,route"), (Texts{"Kb3", "Kc3"}));
    EXPECT_EQ(CooksOfSaavedrasFourthMove(ranking, "time-wasters,second-keys"), Texts{});
    EXPECT_EQ(CooksOfSaavedrasFourthMove(ranking, "none"), (Texts{"Kb3", "Kb5", "Kc3"}));
  }
}

TEST(OneJudge, AFamilysCandidateMayBeCookedByCastling) {
  const Family family = FamilyOf("KRKP", "", {"wK=e1", "wR=a1", "bK=a4", "bP=a3"});
  const MiningResult result =
      Unwrap(MineFamily(TestTables(), {.family = family, .min_dtz = 1, .keep_cooked = true}));
  EXPECT_EQ(result.counts.Positions(), 1);
  const Candidate& found = result.candidates.at(0);
  EXPECT_EQ(found.line.key, Standing::kCook);
  EXPECT_EQ(std::count(found.cooks.begin(), found.cooks.end(), San(found.position, "O-O-O")), 1);
}

}  // namespace
}  // namespace miner
