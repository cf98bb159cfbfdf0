// The oracle of the other tests is itself held to published figures.
#include "tests/plain/plain_solver.h"

#include <map>

#include "tests/support/literals.h"
#include "tests/support/status.h"

namespace miner {
namespace {

Value PlainValue(std::string_view fen, Metric metric = Metric::kDtz, Rules rules = Rules::kCodex) {
  return Unwrap(PlainSolver::Shared(rules).Probe(Fen(fen), metric));
}

TEST(PlainSolver, CountsKingAndPawnAsAnIndependentSolverDoes) {
  std::map<int, int> wins;
  int draws = 0;
  for (const Square pawn : ~Bitboard::BackRanks()) {
    for (const Square white : ~Bitboard::Of(pawn)) {
      for (const Square black : ~Bitboard::Of(pawn).With(white)) {
        Board board;
        board.Put({Color::kWhite, Role::kPawn}, pawn);
        board.Put({Color::kWhite, Role::kKing}, white);
        board.Put({Color::kBlack, Role::kKing}, black);
        const auto position = Position::FromBoard(board, Color::kWhite);
        if (!position) continue;
        const Value value = Unwrap(PlainSolver::Shared().Probe(*position, Metric::kDtz));
        ++(value.outcome == Outcome::kWin ? wins[value.depth.count()] : draws);
      }
    }
  }
  const std::map<int, int> expected = {{1, 112138}, {3, 4534}, {5, 2286}, {7, 2004}, {9, 1584},
                                       {11, 1238},  {13, 812}, {15, 320}, {17, 28},  {19, 16}};
  EXPECT_EQ(wins, expected);
  EXPECT_EQ(draws, 38368);
}

TEST(PlainSolver, GivesExactDepths) {
  EXPECT_EQ(PlainValue("8/8/8/4k3/8/8/8/KR6 w"), (Value{Outcome::kWin, Plies(29)}));
  EXPECT_EQ(PlainValue("k7/2K5/8/8/8/8/8/1R6 b", Metric::kDtm), (Value{Outcome::kLoss, Plies(2)}));
  EXPECT_EQ(PlainValue("k7/2P5/1K6/8/8/8/8/8 w", Metric::kDtm), (Value{Outcome::kWin, Plies(1)}));
}

TEST(PlainSolver, ScoresStalemateByTheRules) {
  constexpr std::string_view kStalemate = "k7/P7/1K6/8/8/8/8/8 b";
  EXPECT_EQ(PlainValue(kStalemate), Value{});
  EXPECT_EQ(PlainValue(kStalemate, Metric::kDtz, Rules::kStalemateWins).outcome, Outcome::kLoss);
  EXPECT_EQ(PlainValue("k7/P7/2K5/8/8/8/8/8 w", Metric::kDtz, Rules::kStalemateHalf),
            (Value{Outcome::kLesserWin, Plies(1)}));
}

TEST(PlainSolver, FollowsTheRulesOfPromotionAndPassing) {
  constexpr std::string_view kQueeningStalemates = "8/k1P5/2K5/8/8/8/8/8 w";
  EXPECT_EQ(PlainValue(kQueeningStalemates).depth, Plies(1));
  EXPECT_GT(PlainValue(kQueeningStalemates, Metric::kDtz, Rules::kQueenOnly).depth, Plies(1));
  EXPECT_EQ(PlainValue("k7/8/1Q6/8/8/8/8/7K b", Metric::kDtz, Rules::kNullMove).outcome,
            Outcome::kLoss);
}

}  // namespace
}  // namespace miner
