#include "miner/mining/mining.h"

#include <gtest/gtest.h>
#include <tbb/task_arena.h>

#include <algorithm>

#include "chess/history/reachability.h"
#include "chess/play/legal_moves.h"
#include "chess/play/symmetry.h"
#include "heuristics/scoring/zugzwang.h"
#include "heuristics/study/soundness.h"
#include "miner/mining/only_move_runs.h"
#include "miner/mining/promise.h"
#include "tests/miner/families.h"
#include "tests/support/literals.h"
#include "tests/support/random_chess.h"
#include "tests/support/status.h"
#include "tests/support/tables.h"

namespace miner {
namespace {

MiningResult Mined(const MiningRequest& request) {
  return Unwrap(MineFamily(TestTables(), request));
}

MiningRequest FacingOnBAndD() { return {.family = FamilyOf("KPPKPP", "bd"), .min_dtz = 19}; }

std::vector<Position> StartsOf(const MiningResult& result) {
  std::vector<Position> starts;
  starts.reserve(result.candidates.size());
  for (const Candidate& candidate : result.candidates) starts.push_back(candidate.position);
  return starts;
}

// The length of the run of only moves, one position at a time; -1 without an only move.
int PlainRun(const Position& position, Goal goal, int most) {
  if (position.MenCount() <= 3) return -1;
  const std::vector<RankedMove> moves = Unwrap(MovesKeeping(TestTables(), goal, position));
  const auto is_another = [&moves](const RankedMove& other) {
    return other.move.from != moves[0].move.from || other.move.to != moves[0].move.to;
  };
  if (moves.empty() || std::any_of(moves.begin(), moves.end(), is_another)) return -1;
  const int own = moves[0].move.IsZeroing() ? 0 : 1;
  int longest = 0;
  for (const RankedMove& move : moves) {
    const Position asked = position.After(move.move);
    for (const RankedMove& reply : Unwrap(MovesKeeping(TestTables(), goal, asked))) {
      if (own + longest >= most) break;
      longest = std::max(longest, PlainRun(asked.After(reply.move), goal, most - own));
    }
  }
  return own + longest;
}

TEST(Mining, FacingPawnsOnBAndDGiveThePublishedExperiment) {
  const MiningResult result = Mined(FacingOnBAndD());
  EXPECT_EQ(result.counts.Count(Outcome::kWin), 343300U);
  EXPECT_EQ(result.counts.Count(Outcome::kDraw), 144881U);
  EXPECT_EQ(result.counts.Count(Outcome::kLoss), 182437U);
  EXPECT_EQ(result.counts.Depths(Outcome::kWin).at(19), 201U);
  EXPECT_EQ(result.counts.Depths(Outcome::kWin).at(21), 42U);
  EXPECT_EQ(result.funnel.pool, 243U);
  ASSERT_EQ(result.candidates.size(), 70U);
  EXPECT_EQ(result.candidates[2].line.only_moves, 9);
  EXPECT_EQ(result.candidates[3].line.only_moves, 6);
  EXPECT_EQ(result.candidates[0].group_size, 3U);
  EXPECT_EQ(result.candidates[3].group, 2U);
}

TEST(Mining, ThePoolIsWholeLevelsOfTheDeepestWins) {
  const MiningResult result = Mined({.family = FamilyOf("KPKP", "different"), .pool = 400});
  EXPECT_EQ(result.counts.Count(Outcome::kWin), 1439137U);
  EXPECT_EQ(result.cut.min_dtz, 11);
  EXPECT_EQ(result.funnel.pool, 313U + 9U);
  EXPECT_EQ(Mined({.family = FamilyOf("KPKP", "different"), .pool = 1}).funnel.pool, 9U);
}

TEST(Mining, CookedPositionsAreKeptOnRequestAndDtzMayRankFirst) {
  MiningRequest request = FacingOnBAndD();
  request.keep_cooked = true;
  request.ranking = Ranking::kDtz;
  const MiningResult result = Mined(request);
  ASSERT_EQ(result.candidates.size(), 243U);
  EXPECT_EQ(result.candidates[41].value.depth, Plies(21));
  EXPECT_EQ(result.candidates[42].value.depth, Plies(19));
  EXPECT_GE(result.candidates.back().cooks.size(), 2U);
}

TEST(Mining, TheOrderDoesNotDependOnTheThreads) {
  for (const Ranking ranking : {Ranking::kOnlyMoves, Ranking::kSolution}) {
    const MiningRequest request{.family = FamilyOf("KPKP", "b"), .ranking = ranking, .pool = 150};
    const auto with = [&request](int threads) {
      return StartsOf(tbb::task_arena(threads).execute([&request] { return Mined(request); }));
    };
    EXPECT_EQ(with(1), with(2));
  }
}

TEST(Mining, AnUnreachablePositionIsDropped) {
  MiningRequest request{.family = FamilyOf("KPPK", "", {"wK=c2", "wP=a2", "wP=b3", "bK=a1"})};
  EXPECT_EQ(Mined(request).funnel.unreachable, 1U);
  request.keep_unreachable = true;
  EXPECT_EQ(Mined(request).funnel.unreachable, 0U);
}

TEST(Mining, BlackToMoveIsTheSameWithTheColoursExchanged) {
  MiningRequest request{.family = FamilyOf("KPKP", "b:c"), .pool = 50};
  const MiningResult white = Mined(request);
  request.family = FamilyOf("KPKP", "c:b");
  request.family.to_move = Color::kBlack;
  const MiningResult black = Mined(request);
  EXPECT_EQ(white.counts, black.counts);
  ASSERT_EQ(white.candidates.size(), black.candidates.size());
  Position position = black.candidates.at(0).position;
  for (const Move& move : black.candidates[0].Moves()) {
    const MoveList legal = LegalMoves(position);
    ASSERT_EQ(std::count(legal.begin(), legal.end(), move), 1);
    position = position.After(move);
  }
}

TEST(Mining, AThemeFiltersCandidatesAndNotCounts) {
  MiningRequest request = FacingOnBAndD();
  request.themes = {Theme::kSwitchback};
  const MiningResult result = Mined(request);
  EXPECT_EQ(result.counts.Positions(), 670618U);
  EXPECT_GT(result.funnel.without_theme, 0U);
  EXPECT_EQ(result.funnel.without_theme + result.candidates.size(), 70U);
}

TEST(Mining, TheBestWholeSolutionsAreSoundStudies) {
  for (const Goal goal : {Goal::kWin, Goal::kDraw}) {
    const MiningResult result = Mined({.family = FamilyOf("KPKP", "c:h"),
                                       .goal = goal,
                                       .ranking = Ranking::kSolution,
                                       .pool = 60});
    for (const Candidate& candidate : std::span(result.candidates).first(5)) {
      EXPECT_GE(candidate.line.moves.size(), 7U);
      const JudgingOptions options{.goal = goal, .extend = false, .remarks = false};
      EXPECT_EQ(
          Unwrap(JudgeStudy(TestTables(), candidate.position, candidate.Moves(), options)).verdict,
          Verdict::kSound);
    }
  }
}

TEST(Mining, ADrawCannotBeRankedByDepth) {
  EXPECT_TRUE(
      FailsWith(CheckMiningRequest(
                    {.family = FamilyOf("KPKP"), .goal = Goal::kDraw, .ranking = Ranking::kDtz}),
                "⟨rank⟩ dtz"));
}

TEST(Mining, AnEstimateCoversTheRankingOfWholeSolutions) {
  const auto seconds = [](Ranking ranking, std::uint64_t pool) {
    const MiningRequest request{.family = FamilyOf("KBNKN"), .ranking = ranking, .pool = pool};
    return Unwrap(EstimateMining(TestTables(), request, 1U << 30)).ranking_seconds;
  };
  EXPECT_GT(seconds(Ranking::kSolution, 1000), 10 * seconds(Ranking::kOnlyMoves, 1000));
  EXPECT_GT(seconds(Ranking::kSolution, 10'000), 5 * seconds(Ranking::kSolution, 1000));
}

TEST(Mining, ASmallPoolOfWholeSolutionsPrefersWhatComposersDo) {
  const Family family = FamilyOf("KPKP", "b");
  const auto share_with_zugzwang = [](std::span<const Position> positions) {
    const auto sets_zugzwang = [](const Position& position) {
      const Move key = Unwrap(MovesKeeping(TestTables(), Goal::kWin, position)).front().move;
      return Unwrap(IsReciprocalZugzwang(TestTables(), Goal::kWin, position.After(key)));
    };
    return static_cast<double>(std::ranges::count_if(positions, sets_zugzwang)) /
           static_cast<double>(positions.size());
  };
  const OnlyMoveRuns runs = Unwrap(FindOnlyMoveRuns(
      Unwrap(FamilyTiles::Of(family)), TestTables(), Outcome::kWin,
      [](std::size_t /*run*/) { return 100'000U; }, 1U << 30));
  std::vector<Position> all;
  for (const RunLevel& level : std::span(runs.levels).subspan(kShortestUsualRun))
    all.insert(all.end(), level.sample.begin(), level.sample.end());
  std::vector<Position> best;
  for (const Promise::Start& start :
       Unwrap(Promise(TestTables(), Goal::kWin, runs).Best(50, nullptr)))
    best.push_back(*start.position);
  ASSERT_EQ(best.size(), 50);
  ASSERT_GT(share_with_zugzwang(all), 0);
  EXPECT_GT(share_with_zugzwang(best), 2 * share_with_zugzwang(all));
}

TEST(OnlyMoveRuns, KnowEveryOnlyMoveInEveryOrientation) {
  for (const auto& [material, goal] : {std::pair("KRvKN", Goal::kWin), {"KNvKR", Goal::kDraw}}) {
    const OnlyMoveRuns runs = Unwrap(FindOnlyMoveRuns(
        Unwrap(FamilyTiles::Of({.material = MaterialNamed(material)})), TestTables(),
        OutcomeOf(goal), [](std::size_t /*run*/) { return 0U; }, 1U << 30));
    RandomChess random(1921);
    int only_moves = 0;
    for (int count = 0; count < 4000; ++count) {
      const Position position = random.PositionOf(MaterialNamed(material));
      if (position.turn() != Color::kWhite) continue;
      const bool has_one =
          Unwrap(TestTables().Probe(position, Metric::kResult)).outcome == OutcomeOf(goal) &&
          PlainRun(position, goal, 0) >= 0;
      ASSERT_EQ(runs.HasOnlyMove(position), has_one) << testing::PrintToString(position);
      only_moves += has_one ? 1 : 0;
    }
    EXPECT_GT(only_moves, 50);
  }
}

TEST(OnlyMoveRuns, TilesAgreeWithFollowingEachPosition) {
  constexpr int kFollowed = 4;
  const std::vector<std::pair<Family, Goal>> rows = {{FamilyOf("KPKP", "b"), Goal::kWin},
                                                     {FamilyOf("KPKP", "b"), Goal::kDraw},
                                                     {FamilyOf("KRKN"), Goal::kWin}};
  for (const auto& [family, goal] : rows) {
    const std::vector<RunLevel> levels =
        Unwrap(FindOnlyMoveRuns(
                   Unwrap(FamilyTiles::Of(family)), TestTables(), OutcomeOf(goal),
                   [](std::size_t /*run*/) { return 10U; }, 1U << 30))
            .levels;
    EXPECT_FALSE(levels[2].sample.empty());
    for (std::size_t run = 0; run < levels.size(); ++run) {
      for (const Position& position : levels[run].sample) {
        EXPECT_EQ(PlainRun(position, goal, kFollowed), std::min(kFollowed, static_cast<int>(run)))
            << testing::PrintToString(position);
      }
    }
  }
}

}  // namespace
}  // namespace miner
