// The search against whole tables, and the oracle that joins it with bounds.
#include <gtest/gtest.h>

#include "chess/notation/fen.h"
#include "chess/play/legal_moves.h"
#include "platform/status.h"
#include "platform/threads/threads.h"
#include "solver/proofs/choice_of_source.h"
#include "solver/proofs/prover.h"
#include "tests/solver/scratch_tables.h"
#include "tests/support/literals.h"
#include "tests/support/random_chess.h"
#include "tests/support/status.h"
#include "tests/support/tables.h"

namespace miner {
namespace {

TEST(ProofSearch, WhatItProvesIsWhatTheTablesSay) {
  ProofSearch search(TestTables(), {3});
  RandomChess random(1935);
  ByColor<int> proved = {{0, 0}};  // By whose win is at stake, the mover counting as White.
  for (int round = 0; round < 1500; ++round) {
    const Position position = random.PositionOf(
        MaterialNamed(std::array{"KRvKP", "KQvKR", "KPvKP", "KRvKN"}.at(random.Below(4))),
        kColors.at(random.Below(2)));
    const Color winner = kColors.at(random.Below(2));
    const bool is_movers = winner == position.turn();
    std::vector<Move> working;
    for (const Move& move : LegalMoves(position)) {
      if (Unwrap(TestTables().Gets(position.After(move), winner, Outcome::kWin)) == is_movers)
        working.push_back(move);
    }
    if (working.empty() || working.size() > 3) continue;
    if (!Unwrap(search.OthersFail(position, working.front(), winner, 5'000))) continue;
    ++proved[is_movers ? Color::kWhite : Color::kBlack];
    EXPECT_EQ(working.size(), 1) << ToFen(position);
  }
  for (const Color color : kColors) EXPECT_GT(proved[color], 10);
}

TEST(ProofSearch, OfALargeMaterialItUsesOnlyTheSlicesThatAreSolved) {
  const Position own = Fen("Kh8 Pb2 Pe3 - Kf8 Pb3 Pe4");
  ProofSearch search(TestTables(), {5, {Slice::Of(own.board())}});
  EXPECT_EQ(search.SourceOf(own), Source::kTables);
  EXPECT_EQ(search.SourceOf(Fen("Kh8 Pa2 Pe3 - Kf8 Pb3 Pe4")), Source::kProofs);
}

TEST(ProofSearch, ARivalThatOnlyWastesTimeStillWorks) {
  ProofSearch search(TestTables(), {3});
  // In Saavedra's study 3.Kb6 wins too, but only by coming back for 3.Kb4.
  const Position position = Fen("Kb5 Pc7 - Ka1 Rd5");
  for (const Move& move : LegalMoves(position))
    EXPECT_FALSE(Unwrap(search.OthersFail(position, move, Color::kWhite, 50'000)));
}

// Each proof may rest on those before it, so one search serves whole games.
TEST(ProofSearch, WhatItRemembersIsWhatTheTablesSay) {
  ProofSearch search(TestTables(), {3});
  RandomChess random(1994);
  int wins = 0;
  int others = 0;
  for (int game = 0; game < 60; ++game) {
    Position position =
        random.PositionOf(MaterialNamed(std::array{"KRvKP", "KQvKR", "KPvKP"}.at(random.Below(3))));
    for (int ply = 0; ply < 6 && position.MenCount() == 4 && !LegalMoves(position).empty(); ++ply) {
      ASSERT_TRUE(search.Prove(position, kColors.at(random.Below(2)), 3'000).ok());
      for (const Move& move : LegalMoves(position)) {
        const Position after = position.After(move);
        const Knowledge known = search.Recall(after);
        EXPECT_TRUE(known.Allows(Unwrap(TestTables().Probe(after, Metric::kResult)).outcome))
            << ToFen(after);
      }
      const Knowledge known = search.Recall(position);
      EXPECT_TRUE(known.Allows(Unwrap(TestTables().Probe(position, Metric::kResult)).outcome))
          << ToFen(position);
      if (!known.IsBlank()) ++(known.outcome() ? wins : others);
      position = position.After(random.MoveIn(position).value());
    }
  }
  EXPECT_GT(wins, 10);
  EXPECT_GT(others, 10);
}

TEST(ConcurrentProver, AnswersAlikeOnAnyNumberOfThreads) {
  RandomChess random(1928);
  std::vector<Position> positions;
  while (positions.size() < 60) positions.push_back(random.PositionOf(MaterialNamed("KPvKP")));
  std::vector<std::vector<std::optional<Value>>> answers;
  for (const int threads : {1, 3}) {
    std::vector<std::optional<Value>>& values = answers.emplace_back(positions.size());
    const auto run = [&] {
      const ScratchTables tables;
      Tablebase tablebase = tables.Open();
      Prover prover(tablebase);
      prover.ChargeTo(Purpose("threads"), 8'000);
      const auto probe = [&](std::uint64_t i) {
        const absl::StatusOr<Value> value = prover.Probe(positions[i], Metric::kResult);
        if (value.ok()) values[i] = *value;
        return UnlessOutOfReach(value.status());
      };
      return prover.ForEach(positions.size(), probe, nullptr, {});
    };
    ASSERT_TRUE(RunOnThreads(threads, run).ok());
  }
  EXPECT_EQ(answers[0], answers[1]);
  const auto open = std::ranges::count(answers[0], std::optional<Value>());
  EXPECT_GT(open, 0);
  EXPECT_LT(open, 55);
  for (std::size_t i = 0; i < positions.size(); ++i) {
    const Value truth = Unwrap(TestTables().Probe(positions[i], Metric::kResult));
    EXPECT_EQ(answers[0][i].value_or(truth), truth) << ToFen(positions[i]);
  }
}

TEST(ChoiceOfSource, FallsBackOnProofsWhereTheRequestAndTheRulesAllow) {
  const Slice slice = Slice::Of(Fen("Ka1 Pb5 - Kh8 Pg4").board());
  const auto source = [&slice](Rules rules, std::uint64_t most_tiles, Need need) {
    const ScratchTables tables(rules);
    Tablebase tablebase = tables.Open();
    const SourceChoice choice = Unwrap(ChooseSource(
        tablebase, {{&slice, 1}, tablebase.Estimate({&slice, 1}, Metric::kDtz), most_tiles, need}));
    return std::pair(choice.source, choice.obstacle.ok());
  };
  EXPECT_EQ(source(Rules::kCodex, kNoLimit, Need::kOneResult), std::pair(Source::kTables, true));
  EXPECT_EQ(source(Rules::kCodex, 10, Need::kOneResult), std::pair(Source::kProofs, false));
  EXPECT_EQ(source(Rules::kCodex, 10, Need::kWholeTables), std::pair(Source::kTables, false));
  EXPECT_EQ(source(Rules::kFiftyMove, 10, Need::kOneResult), std::pair(Source::kTables, false));
}

}  // namespace
}  // namespace miner
