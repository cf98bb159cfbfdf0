// Searches by idea and for zugzwangs on bounds, against the same on whole tables.
#include <gtest/gtest.h>

#include "chess/notation/fen.h"
#include "heuristics/lines/solution_finder.h"
#include "heuristics/scoring/solution_score.h"
#include "miner/mining/bounded_zugzwangs.h"
#include "miner/mining/mining.h"
#include "tests/miner/families.h"
#include "tests/solver/scratch_tables.h"
#include "tests/support/random_chess.h"
#include "tests/support/tables.h"
#include "tests/support/unwrap.h"

namespace miner {
namespace {

// The same first moves of White's, wherever Black has answered alike.
void ExpectSamePlay(const Candidate& proved, const Candidate& whole) {
  const std::vector<Move> own = proved.Moves();
  const std::vector<Move> other = whole.Moves();
  const auto [at, other_at] = std::ranges::mismatch(own, other);
  if (at == own.end() || other_at == other.end()) return;
  EXPECT_EQ((at - own.begin()) % 2, 1) << ToFen(proved.position);
}

TEST(BoundedIdeas, WhateverIsFoundIsFoundOnWholeTablesWithTheSamePlay) {
  // Each with a budget that is less than its whole tables, and leaves much open.
  const std::vector<MiningRequest> requests = {
      {.family = FamilyOf("KPPKP", "gh:h"),
       .goal = Goal::kDraw,
       .budget = 12'000,
       .idea = {.ends = {"stalemate"}}},
      {.family = FamilyOf("KPPKP", "gh:h", {"bK=f6-h8", "wP=g5,g6"}),
       .budget = 15'000,
       .idea = {.needs = "under-promotion"}},
      {.family = FamilyOf("KPKP", "b:d", {"wK=d3"}),
       .budget = 4'500,
       .idea = {.line = "Kc5 ... b8=Q"}}};
  RandomChess random(1921);
  std::size_t compared = 0;
  std::size_t same_lines = 0;
  int runs_with_gaps = 0;
  for (MiningRequest request : requests) {
    request.ranking = Ranking::kSolution;
    const std::uint64_t usual = std::exchange(request.budget, std::nullopt).value();
    request.max_moves = 6;
    request.pool = 100'000;
    const MiningResult whole = Unwrap(MineFamily(TestTables(), request));
    ASSERT_FALSE(whole.cut.sampled);
    SolutionFinder on_whole_tables(TestTables(), request.goal);
    for (const std::uint64_t least : {usual, usual * 3 / 2}) {
      const ScratchTables tables;
      Tablebase tablebase = tables.Open();
      request.budget = least + random.Below(least / 2);
      request.pool = 40;
      const MiningResult proved = Unwrap(MineFamily(tablebase, request));
      EXPECT_LE(proved.bounds.value().spent, request.budget);
      EXPECT_LE(proved.matches, whole.matches);
      runs_with_gaps += proved.bounds.value().unseen_play > 0 ? 1 : 0;
      for (const Candidate& found : proved.candidates) {
        const auto same = std::ranges::find(whole.candidates, found.position, &Candidate::position);
        ASSERT_NE(same, whole.candidates.end()) << ToFen(found.position);
        ExpectSamePlay(found, *same);
        EXPECT_EQ(MovesOf(Unwrap(on_whole_tables.Confirm(found.position, found.Moves())).moves),
                  found.Moves())
            << ToFen(found.position);
        ++compared;
        same_lines += found.Moves() == same->Moves() ? 1U : 0U;
      }
    }
  }
  EXPECT_GT(compared, 30U);
  EXPECT_GT(same_lines, compared * 3 / 4);
  EXPECT_GE(runs_with_gaps, 2);
}

TEST(BoundedZugzwangs, AreAmongThoseOfWholeTablesAndAtLastAllOfThem) {
  for (const Family& asked : {FamilyOf("KPKP", "b:c"), FamilyOf("KPKP", "b")}) {
    const ZugzwangList whole = Unwrap(FindZugzwangs(TestTables(), {&asked, 1}, false));
    const ScratchTables tables;
    Tablebase tablebase = tables.Open();
    for (const std::uint64_t budget : {100U, 1500U, 1'000'000U}) {
      const ZugzwangList proved = Unwrap(FindZugzwangsByBounds(tablebase, asked, budget));
      for (const Zugzwang& zugzwang : proved.zugzwangs) {
        const auto same =
            std::ranges::find(whole.zugzwangs, zugzwang.position, &Zugzwang::position);
        ASSERT_NE(same, whole.zugzwangs.end()) << ToFen(zugzwang.position);
        EXPECT_EQ(zugzwang.full_point, same->full_point);
      }
      const std::uint64_t open = proved.bounds.value().open;
      EXPECT_GE(proved.zugzwangs.size() + open, whole.zugzwangs.size());
      EXPECT_TRUE(budget > 100 || open > 0);
      EXPECT_TRUE(budget < 1'000'000 || open == 0);
    }
  }
}

}  // namespace
}  // namespace miner
