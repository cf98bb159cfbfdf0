#include <gmock/gmock.h>

#include <algorithm>

#include "heuristics/study/soundness.h"
#include "miner/composing/introductions.h"
#include "miner/composing/neighbours.h"
#include "tests/support/literals.h"
#include "tests/support/status.h"
#include "tests/support/tables.h"

namespace miner {
namespace {

Position RetisStart() { return Fen("Kh8 Pc6 - Ka6 Ph5"); }

Verdict VerdictOn(const Candidate& study, Goal goal) {
  const JudgingOptions options{.goal = goal, .extend = false, .remarks = false};
  return Unwrap(JudgeStudy(TestTables(), study.position, study.Moves(), options)).verdict;
}

TEST(Changes, EveryKindIsTriedAndNamed) {
  std::map<std::string, Position> settings;
  for (const ChangedSetting& near : SettingsNear(Fen("Kg7 Pc6 - Ka6 Pg5"))) {
    EXPECT_TRUE(settings.emplace(near.change.Name(), near.position).second);
  }
  EXPECT_EQ(settings.at("wKg7 to h8"), Fen("Kh8 Pc6 - Ka6 Pg5"));
  EXPECT_EQ(settings.at("shift a2 to b1"), Fen("Kh6 Pd5 - Kb5 Ph4"));
  EXPECT_EQ(settings.at("remove bPg5"), Fen("Kg7 Pc6 - Ka6"));
  EXPECT_EQ(settings.at("wN for wPc6"), Fen("Kg7 Nc6 - Ka6 Pg5"));
  EXPECT_EQ(settings.at("add bBh1"), Fen("Kg7 Pc6 - Ka6 Bh1 Pg5"));
  EXPECT_FALSE(settings.contains("add wRa1"));  // Black would be in check.
  EXPECT_FALSE(settings.contains("wPc6 to c8"));
}

TEST(Neighbours, MovingTheKingCuresACookedReti) {
  const Position cooked = Fen("Kg8 Pc6 - Ka6 Ph5");
  const Neighbourhood found = Unwrap(FindNeighbours(
      TestTables(),
      {.position = cooked, .line = SanLine(cooked, "Kg7 h4 Kf6 Kb6 Ke5"), .budget = 5000}));
  EXPECT_NE(found.verdict, Verdict::kSound);
  const auto cure =
      std::find_if(found.same_idea.begin(), found.same_idea.end(),
                   [](const auto& near) { return near.study.position == RetisStart(); });
  ASSERT_NE(cure, found.same_idea.end());
  EXPECT_EQ(cure->change.Name(), "wKg8 to h8");
  EXPECT_EQ(cure->kept_moves, 3);
  EXPECT_FALSE(found.missing.empty());
  for (const NearbyStudy& near : found.same_idea) {
    EXPECT_EQ(VerdictOn(near.study, Goal::kDraw), Verdict::kSound) << near.change.Name();
  }
}

TEST(Neighbours, ATwinIsSoundAndHasAnotherKey) {
  const Neighbourhood found =
      Unwrap(FindNeighbours(TestTables(), {.position = Fen("Kc4 Pe5 - Kf7 Pe6"), .budget = 5000}));
  ASSERT_FALSE(found.twins.empty());
  for (const NearbyStudy& twin : found.twins) {
    EXPECT_NE(twin.study.Moves().front(), found.line.front());
    EXPECT_EQ(VerdictOn(twin.study, Goal::kWin), Verdict::kSound) << twin.change.Name();
  }
}

TEST(Neighbours, ABustIsCuredWithNoLineGiven) {
  const Neighbourhood found =
      Unwrap(FindNeighbours(TestTables(), {.position = Fen("Kh8 Pc6 - Ka6 Ph4"), .budget = 5000}));
  EXPECT_EQ(found.verdict, Verdict::kBust);
  EXPECT_THAT(found.same_idea,
              testing::Contains(testing::Field(
                  &NearbyStudy::study, testing::Field(&Candidate::position, RetisStart()))));
  for (const NearbyStudy& near : found.same_idea)
    EXPECT_EQ(VerdictOn(near.study, Goal::kDraw), Verdict::kSound) << near.change.Name();
}

TEST(Introductions, RetisStartIsFoundFromAfterHisSecondMove) {
  for (const char* play : {"Kg7 h4 Kf6", "Kg7 h4 Kf6 Kb6"}) {
    const Introductions result =
        Unwrap(
            FindIntroductions(TestTables(), nullptr,
                              {.position = Play(RetisStart(), play), .moves = 2, .budget = 5000}))
            .exact;
    const auto reti = std::find_if(result.found.begin(), result.found.end(), [](const auto& one) {
      return one.study.position == RetisStart();
    });
    ASSERT_NE(reti, result.found.end()) << play;
    EXPECT_EQ(reti->Moves(), 2);
    EXPECT_EQ(result.found.front().Moves(), 2);
    EXPECT_FALSE(result.missing.empty());
  }
}

TEST(Introductions, EachIsSoundAndPassesThroughThePosition) {
  const Position target = Fen("Kb4 Pb3 - Kb6 b");
  const Introductions result =
      Unwrap(
          FindIntroductions(TestTables(), nullptr,
                            {.position = target, .moves = 1, .budget = 50000, .any_diagram = true}))
          .exact;
  bool has_uncapture = false;
  for (const Introduction& found : result.found) {
    Position position = found.study.position;
    for (std::size_t ply = 0; ply < found.plies; ++ply) {
      position = position.After(found.study.line.moves[ply].move);
    }
    EXPECT_EQ(position, target);
    EXPECT_EQ(VerdictOn(found.study, result.goal), Verdict::kSound);
    has_uncapture = has_uncapture || found.added_men > 0;
  }
  EXPECT_TRUE(has_uncapture);
}

TEST(Introductions, ACookedPositionIsRefused) {
  EXPECT_TRUE(FailsWith(
      FindIntroductions(TestTables(), nullptr, {.position = Fen("Ka1 Qb1 - Ke5")}), "cooked"));
}

}  // namespace
}  // namespace miner
