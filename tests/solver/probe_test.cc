#include <gtest/gtest.h>

#include "chess/notation/fen.h"
#include "chess/notation/san.h"
#include "chess/play/legal_moves.h"
#include "solver/probing/probed_position.h"
#include "tests/solver/scratch_tables.h"
#include "tests/support/literals.h"
#include "tests/support/random_chess.h"
#include "tests/support/status.h"

namespace miner {
namespace {

Tablebase& TablesUnder(Rules rules) {
  static const TempFolder kFolder;
  static std::map<Rules, Tablebase> tablebases;
  return tablebases.try_emplace(rules, TablebaseOptions{kFolder.path(), rules}).first->second;
}

Value DtzOf(std::string_view fen, Rules rules = Rules::kCodex) {
  return Unwrap(TablesUnder(rules).Probe(Fen(fen), Metric::kDtz));
}

std::string WinningMoves(std::string_view fen) {
  std::string sans;
  for (const RankedMove& move :
       Unwrap(RankMoves(TablesUnder(Rules::kCodex), Fen(fen), Metric::kDtz))) {
    if (move.value.outcome == Outcome::kWin) sans += ToSan(Fen(fen), move.move) + " ";
  }
  return sans;
}

TEST(Probe, AllowsForEnPassant) {
  EXPECT_EQ(DtzOf("8/8/8/8/7p/1k6/6P1/7K w"), (Value{Outcome::kWin, Plies(5)}));
  EXPECT_EQ(WinningMoves("8/8/8/8/7p/1k6/6P1/7K w"), "Kh2 Kg1 ");
  EXPECT_EQ(WinningMoves("8/8/8/8/4pP2/8/3K3k/8 b - f3"), "exf3 ");
  EXPECT_EQ(DtzOf("8/8/8/8/4pP2/8/3K3k/8 b - f3").outcome, Outcome::kWin);
  EXPECT_EQ(DtzOf("8/8/8/8/4pP2/8/3K3k/8 b - -").outcome, Outcome::kLoss);
}

TEST(Probe, AllowsForCastling) {
  EXPECT_EQ(WinningMoves("3k4/8/8/8/8/8/1r6/R3K3 w Q"), "O-O-O+ ");
  EXPECT_EQ(DtzOf("3k4/8/8/8/8/8/1r6/R3K3 w Q").outcome, Outcome::kWin);
  EXPECT_EQ(DtzOf("3k4/8/8/8/8/8/1r6/R3K3 w -").outcome, Outcome::kDraw);
}

TEST(Probe, NeverRoundsADepth) {
  EXPECT_EQ(DtzOf("k7/5Q2/8/8/8/p7/4K3/8 w"), (Value{Outcome::kWin, Plies(2)}));
}

TEST(Probe, AllowsForTheClockOnlyUnderTheFiftyMoveRule) {
  const auto value = [](Rules rules, const std::string& clock) {
    return Unwrap(ProbeInFull(TablesUnder(rules), Fen("8/8/8/4k3/8/8/8/KR6 w - - " + clock + " 60"),
                              Metric::kDtz))
        .evaluation.known.Exact(Metric::kDtz)
        .value();
  };
  EXPECT_EQ(value(Rules::kCodex, "90"), (Value{Outcome::kWin, Plies(29)}));
  EXPECT_EQ(value(Rules::kFiftyMove, "71"), (Value{Outcome::kWin, Plies(29)}));
  EXPECT_EQ(value(Rules::kFiftyMove, "72"), (Value{Outcome::kLesserWin, Plies(29)}));
}

// From Guy Haworth, ICGA Journal 37(3), 2014.
TEST(Probe, GivesHaworthsDtz50Depths) {
  const std::vector<std::tuple<const char*, Outcome, int>> rows = {
      {"8/8/1N6/p7/8/4N3/8/K1k5 w", Outcome::kWin, 86},
      {"8/8/8/p7/N7/4N3/8/K1k5 b", Outcome::kLoss, 85},
      {"K7/N7/k7/8/3p4/8/N7/8 w", Outcome::kLesserWin, 164},
      {"K7/N7/k7/8/1N1p4/8/8/8 b", Outcome::kLesserLoss, 163},
      {"K7/N7/1k6/8/1N1p4/8/8/8 w", Outcome::kLesserWin, 162},
      {"8/8/4N3/8/7p/5k1N/8/K7 w", Outcome::kLesserWin, 120},
      {"8/8/8/8/5N1p/5k1N/8/K7 b", Outcome::kLesserLoss, 119},
      {"8/8/8/8/5N1p/4k2N/8/K7 w", Outcome::kLesserWin, 118},
      {"8/8/2K3B1/8/N7/8/kp6/8 b", Outcome::kLesserLoss, 1}};
  for (const auto& [fen, outcome, plies] : rows) {
    EXPECT_EQ(DtzOf(fen, Rules::kFiftyMove), (Value{outcome, Plies(plies)})) << fen;
  }
}

// From the same article, after Noam Elkies.
TEST(Probe, AnswersTheEndOfAGameWithoutTables) {
  const TempFolder folder;
  Tablebase tablebase({folder.path()});
  for (const Metric metric : kAllMetrics) {
    const Position fools_mate = Fen("rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w - -");
    EXPECT_EQ(Unwrap(tablebase.Probe(fools_mate, metric)), Value{Outcome::kLoss});
    EXPECT_EQ(Unwrap(tablebase.Probe(Fen("7k/5Q2/6K1/8/8/8/8/8 b"), metric)), Value());
  }
  EXPECT_EQ(tablebase.solved_slices(), 0);
}

TEST(Probe, JudgesStalemateByTheRulesInForce) {
  const std::vector<std::pair<const char*, Outcome>> stalemates_with_value_of_a_pass = {
      {"8/8/8/8/8/3p4/p1pP4/k1K5 w", Outcome::kDraw}, {"8/8/8/8/8/3p4/p2P4/k1K5 b", Outcome::kWin},
      {"8/8/8/8/8/2p5/p1p5/kbK5 b", Outcome::kDraw},  {"8/8/8/8/8/8/p1p5/kbK5 b", Outcome::kWin},
      {"8/8/8/8/pp6/kp6/1p6/1K6 b", Outcome::kDraw},  {"7k/6pP/6K1/8/8/8/8/8 b", Outcome::kWin}};
  for (const auto& row : stalemates_with_value_of_a_pass) {
    const auto outcome = [&](Rules rules) {
      return Unwrap(ProbeInFull(TablesUnder(rules), Fen(row.first), Metric::kDtz))
          .evaluation.known.at_least;
    };
    EXPECT_EQ(outcome(Rules::kCodex), Outcome::kDraw) << row.first;
    EXPECT_EQ(outcome(Rules::kStalemateWins), Outcome::kLoss) << row.first;
    EXPECT_EQ(outcome(Rules::kStalemateHalf), Outcome::kLesserLoss) << row.first;
    EXPECT_EQ(outcome(Rules::kNullMove), row.second) << row.first;
  }
}

void ExpectDepthFallsByOne(Tablebase& tablebase, const Position& start, Metric metric) {
  Position position = start;
  Value value = Unwrap(tablebase.Probe(position, metric));
  for (const ProbedMove& step : Unwrap(ProbeInFull(tablebase, start, metric)).line) {
    ASSERT_EQ(step.evaluation.dtm ? step.evaluation.dtm : step.evaluation.known.Exact(Metric::kDtz),
              value)
        << ToFen(position);
    position = position.After(step.move);
    const Value next = Unwrap(tablebase.Probe(position, metric));
    const bool ends_phase = metric == Metric::kDtz && step.move.IsZeroing();
    ASSERT_EQ(value.depth, ends_phase ? Plies(1) : next.depth.Next()) << ToFen(position);
    ASSERT_EQ(next.outcome, Reversed(value.outcome)) << ToFen(position);
    value = next;
  }
  EXPECT_TRUE(value.outcome == Outcome::kDraw || IsCheckmate(position)) << ToFen(start);
}

TEST(OptimalLine, LosesExactlyOnePlyOfDepthAtEachPly) {
  RandomChess random(2014);
  for (int round = 0; round < 300; ++round) {
    const Position start = random.PositionOf(random.MaterialOf(2));
    ExpectDepthFallsByOne(TablesUnder(Rules::kCodex), start, Metric::kDtm);
    ExpectDepthFallsByOne(TablesUnder(Rules::kCodex), start, Metric::kDtz);
  }
}

TEST(Probe, RefusesTooManyPiecesAtOnce) {
  EXPECT_TRUE(FailsWith(
      TablesUnder(Rules::kCodex).Probe(Fen("Ka1 Rb1 Nc1 Bd1 - Kh8 Rg8 Nf8 Be8"), Metric::kDtz),
      "KRBNvKRBN", absl::StatusCode::kResourceExhausted));
  EXPECT_EQ(TablesUnder(Rules::kCodex).Probe(InitialPosition(), Metric::kDtz).status().code(),
            absl::StatusCode::kResourceExhausted);
}

}  // namespace
}  // namespace miner
