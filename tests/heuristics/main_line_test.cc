#include <algorithm>

#include "chess/notation/fen.h"
#include "heuristics/lines/main_line.h"
#include "heuristics/lines/solution_finder.h"
#include "heuristics/moves/judge.h"
#include "tests/plain/plain_solver.h"
#include "tests/support/literals.h"
#include "tests/support/random_chess.h"
#include "tests/support/status.h"
#include "tests/support/tables.h"

namespace miner {
namespace {

// Kings anywhere around the other men of `sample`, in a win of some depth.
Position DeepWinLike(const Position& sample, RandomChess& random, Plies least) {
  while (true) {
    Board board = sample.board().WithoutKings();
    for (const Color color : kColors) {
      const Square square = Square::FromIndex(random.Below(64));
      if (!board.At(square)) board.Put({color, Role::kKing}, square);
    }
    const auto position = Position::FromBoard(board, Color::kWhite);
    if (!position) continue;
    const Value value = Unwrap(PlainSolver::Shared().Probe(*position, Metric::kDtz));
    if (value.outcome == Outcome::kWin && value.depth >= least) return *position;
  }
}

// The definition, with every earlier position declared drawn and nothing remembered.
std::pair<int, int> CountByDefinition(const Position& position, std::vector<Position> earlier) {
  PlainSolver& plain = PlainSolver::Shared();
  const Move key = Unwrap(RankMoves(plain, position, Metric::kDtz)).front().move;
  const Judge judge(plain, Goal::kWin, Tolerance::Strict(), {});
  const Standing standing = Unwrap(judge.Test(position, key, earlier)).standing();
  if (!IsUnique(standing)) return {0, 0};
  std::pair<int, int> best;
  if (!key.IsZeroing()) {
    earlier.insert(earlier.end(), {position, position.After(key)});
    const auto replies = Unwrap(RankMoves(plain, earlier.back(), Metric::kDtz));
    for (const RankedMove& reply : replies) {
      if (reply.value != replies.front().value || reply.move.IsZeroing()) continue;
      best = std::max(best, CountByDefinition(earlier.back().After(reply.move), earlier));
    }
  }
  return {best.first + 1, best.second + (standing == Standing::kOnlyMove ? 1 : 0)};
}

TEST(MainLine, CountsAsTheDefinitionDoes) {
  RandomChess random(1915);
  SolutionFinder finder(PlainSolver::Shared(), Goal::kWin, Tolerance::Strict(),
                        Defence::kLongestInPhase);
  int longest = 0;
  for (const char* sample : {"Ka1 Pe4 - Ka8 Pe5", "Ka1 Pb5 - Kh8 Pb6", "Ka1 Pg3 - Ka8"}) {
    for (int game = 0; game < 60; ++game) {
      const Position position = DeepWinLike(Fen(sample), random, Plies(7));
      const MainLine line = Unwrap(finder.Find(position));
      EXPECT_EQ(std::pair(line.unique_moves, line.only_moves), CountByDefinition(position, {}))
          << ToFen(position);
      EXPECT_EQ(line.moves.size(), std::max(0, 2 * line.unique_moves - 1));
      longest = std::max(longest, line.unique_moves);
    }
  }
  EXPECT_GE(longest, 5);
}

TEST(MainLine, GoesOnFromAKeyWhoseMinorDualIsTolerated) {
  const MainLine line = Unwrap(
      SolutionFinder(TestTables(), Goal::kWin, {}, Defence::kLongest).Find(Fen("Kh1 Pe7 - Kc6")));
  ASSERT_EQ(line.key, Standing::kMinorDual);
  EXPECT_EQ(line.moves.at(0).move.promotion, Role::kQueen);
}

TEST(MainLine, GoesOnIntoLaterPhasesOnlyWhenAsked) {
  const Position race = Fen("8/8/8/1P3k2/8/8/8/7K w");
  SolutionFinder finder(PlainSolver::Shared(), Goal::kWin, Tolerance::Strict(),
                        Defence::kLongestInPhase);
  EXPECT_EQ(Unwrap(finder.Find(race)).moves.size(), 1);
  const MainLine whole = Unwrap(
      SolutionFinder(PlainSolver::Shared(), Goal::kWin, Tolerance::Strict(), Defence::kLongest)
          .Find(race));
  EXPECT_EQ(whole.only_moves, 1);
  ASSERT_GE(whole.moves.size(), 3);
  EXPECT_EQ(whole.moves[2].move.to, SquareNamed("b7"));
}

}  // namespace
}  // namespace miner
