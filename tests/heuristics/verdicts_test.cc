// How far a study is sound, where it ends, and what its proofs and notes show.
#include <gtest/gtest.h>

#include <algorithm>

#include "chess/notation/san.h"
#include "solver/planning/solving_budget.h"
#include "tests/heuristics/judged.h"
#include "tests/support/literals.h"
#include "tests/support/status.h"

namespace miner {
namespace {

using Found = Finding::Kind;
using Texts = std::vector<std::string>;

constexpr std::string_view kTripled = "2k5/8/2P5/2P5/K1P5/8/8/8 b";

const Finding& FirstOf(const StudyJudgement& study, Found kind) {
  const auto is_kind = [kind](const Finding& finding) { return finding.kind == kind; };
  return study.findings.at(
      static_cast<std::size_t>(std::find_if(study.findings.begin(), study.findings.end(), is_kind) -
                               study.findings.begin()));
}

TEST(Verdicts, TheSameMateLaterIsAMinorDual) {
  for (const std::string end : {"", " {<eg>}"}) {
    const StudyJudgement study = Judged("k7/8/8/3K4/8/6r1/5r2/1Q6 w",
                                        "Qe4 Rgf3 Kc6 Rf7 Kb6+ Kb8 Qe8#" + end, {.remarks = false});
    EXPECT_EQ(study.verdict, Verdict::kSound);
    EXPECT_EQ(study.SoundToMove(), 4);
    EXPECT_EQ(RivalsAt(study, 4, Rival::Kind::kRoute), "Qe5+");
    EXPECT_EQ(FindingsOf(study, Found::kShouldEnd), Texts{});
  }
}

// Troitzky, 1906. The time-wasters beside 3.Nf5 take thousands of positions to show.
TEST(Verdicts, TwoWaysToOneSquareAreAMinorDualInASlowManoeuvreToo) {
  const auto judged = [](WorkBudget work) {
    return Judged("8/5K1k/8/4N3/8/7p/7N/8 w", "Neg4 Kh8 Ne3 Kh7 Nf5 Kh8 Kg6 Kg8 Ng7 Kf8",
                  {.work = work, .remarks = false});
  };
  const StudyJudgement study = judged({});
  EXPECT_EQ(study.verdict, Verdict::kSound);
  EXPECT_EQ(RivalsAt(study, 2, Rival::Kind::kRoute), "Nh6");
  EXPECT_EQ(RivalsAt(judged({.positions = 10'000}), 2, Rival::Kind::kUndecided), "Nh6");
}

TEST(Verdicts, RoutesThatMeetOnlyByWhitesChoiceAreCooks) {
  EXPECT_EQ(Judged("8/8/8/8/8/2k5/4r3/KQ6 w", "", {.remarks = false}).verdict, Verdict::kCooked);
}

TEST(Verdicts, AMateIsNeverProofThoughItHasADual) {
  const StudyJudgement study =
      Judged("8/8/1KP5/3r4/8/8/8/k7 w",
             "c7 Rd6+ Kb5 Rd5+ Kb4 Rd4+ Kb3 Rd3+ Kc2 Rd4 c8=R Ra4 Kb3 Kb1 Kxa4 Ka2 Rc2+ Ka1 Kb3 "
             "Kb1 Rc3 Ka1 Rc1#");
  EXPECT_EQ(study.verdict, Verdict::kDualled);
  EXPECT_EQ(study.lines[0].moves.back().part, JudgedMove::Part::kSolution);
  EXPECT_EQ(study.SoundToMove(), 7);
}

TEST(Verdicts, ALineThatHasDualsAlmostThroughoutIsNoSoundStudyWithAProof) {
  const auto verdict = [](const char* line) { return Judged("Ke5 Pe3 - Ke7", line).verdict; };
  EXPECT_EQ(verdict("e4 Kf7 Kd6"), Verdict::kSound);
  EXPECT_EQ(verdict("e4 Ke8 Ke6 Kd8 e5 Ke8 Kd6"), Verdict::kDualled);
}

TEST(Verdicts, SayHowFarAStudyIsSound) {
  EXPECT_EQ(Judged(kDuras, "Kc5 Kg6 b4 Kf7 b5 Ke7 Kc6 Kd8 Kb7 {<eg>}").SoundToMove(), 4);
  EXPECT_EQ(Judged(kDuras, "Kc5 Kg6 b4 Kf7 b5 Ke7 Kc6 Kd8 Kb7").SoundToMove(), 4);
  EXPECT_EQ(Judged(kDuras, "Kc5 Kg6 b4 Kf7 Kc4", {.goal = Goal::kWin}).SoundToMove(), 2);
  EXPECT_EQ(Judged(kTripled, "Kc7 Kb5").SoundToMove(), std::nullopt);
  SolvingBudget budget(TestTables(), 1);
  EXPECT_EQ(Judged(kDuras, "Kc5 Kg6 b4", {.budget = &budget}).SoundToMove(), std::nullopt);
}

TEST(Verdicts, NeverAdviseEndingOnACookedOrUncheckedMove) {
  const StudyJudgement cooked = Judged(kTripled, "Kc7 Kb5 Kc8 Kb6 Kb8 c7+ Kc8 Ka6");
  EXPECT_EQ(cooked.verdict, Verdict::kCooked);
  EXPECT_EQ(FindingsOf(cooked, Found::kShouldEnd), Texts{});

  SolvingBudget budget(TestTables(), 100);
  const StudyJudgement unchecked =
      Judged("8/8/8/8/k2K4/8/3Rb3/8 w", "Rxe2 Kb3 Kd3 Kb4 Re5", {.budget = &budget});
  ASSERT_EQ(unchecked.lines[0].moves[0].standing, Standing::kUnchecked);
  ASSERT_EQ(unchecked.lines[0].moves[2].standing, Standing::kDual);
  EXPECT_EQ(FindingsOf(unchecked, Found::kShouldEnd), Texts{});
}

TEST(Verdicts, AFalseClaimAndASideLinesMistakeAreNamed) {
  const StudyJudgement study =
      Judged(kRetiDraw, "1.Kg7 (1.Kg8 {<or>}) 1...h4 (1...Kb6 2.Kf6 h4 3.Kf5) 2.Kf6");
  EXPECT_EQ(study.verdict, Verdict::kSound);
  EXPECT_TRUE(FindingsOf(study, Found::kClaimFails).at(0).starts_with("Kg8: "));
  const Game::Node first = FirstOf(study, Found::kSideLineError).side_line.value();
  EXPECT_EQ(study.game.move(first), San(Play(Fen(kRetiDraw), "Kg7"), "Kb6"));
}

TEST(Verdicts, AProofAnswersTheCaptureAsWellAsTheLongestDefence) {
  const StudyJudgement study = Judged(kTripled, "Kc7 Kb5");
  const JudgedMove& key = study.lines[0].moves[1];
  const Rival& cook = key.rivals.at(0);
  EXPECT_EQ(ToSanLine(key.before, cook.proof).at(1), "Kxc6");
  EXPECT_EQ(ToSanLine(key.before, cook.longest_proof).at(1), "Kb8");
}

TEST(Verdicts, AnExtensionIsShortAndARepeatedNoteIsMadeOnce) {
  const StudyJudgement study = Judged(kRetiDraw, "Kg7 h4 (1...Kb6 {<main>}) Kf6");
  EXPECT_GT(study.lines[1].moves.size(), 2);
  EXPECT_LE(study.lines[1].moves.size(), 12);

  const StudyJudgement several = Judged("8/7k/8/2p5/7K/1P6/8/8 w", "Kh5 Kg7 Kg5 Kf7 Kf5 {<eg>}");
  EXPECT_EQ(FindingsOf(several, Found::kZugzwang), Texts{"Kh5"});
  EXPECT_EQ(FirstOf(several, Found::kZugzwang).repeats.size(), 2);
}

TEST(Verdicts, RightsThatExcludeEachOtherAreNotBothGranted) {
  const StudyJudgement study = Judged("r3k2r/8/2K5/8/8/8/8/8 w", "", {.remarks = false});
  EXPECT_EQ(study.game.start().castling_rooks().Count(), 1);
  EXPECT_EQ(FindingsOf(study, Found::kCastlingExclusive).size(), 1);
  const StudyJudgement given = Judged("r3k2r/8/2K5/8/8/8/8/8 w q", "", {.remarks = false});
  EXPECT_EQ(given.game.start().castling_rooks(), Bitboard::Of(SquareNamed("a8")));
}

TEST(Verdicts, WhatLeadsToAMoveMarkedAsGoodIsNoProof) {
  const std::string stem = "Kc5 Kg6 b4 Kf7 b5 Ke7 Kc6 Kd8 Kb7";
  EXPECT_EQ(Judged(kDuras, stem + " g5 Ka7").verdict, Verdict::kSound);
  EXPECT_EQ(Judged(kDuras, stem + " g5 Ka7!").verdict, Verdict::kDualled);
}

}  // namespace
}  // namespace miner
