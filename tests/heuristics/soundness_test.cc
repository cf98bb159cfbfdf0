#include "heuristics/study/soundness.h"

#include <algorithm>
#include <tuple>

#include "chess/notation/fen.h"
#include "solver/planning/solving_budget.h"
#include "tests/heuristics/judged.h"
#include "tests/support/literals.h"
#include "tests/support/random_chess.h"
#include "tests/support/status.h"

namespace miner {
namespace {

using Found = Finding::Kind;
using Texts = std::vector<std::string>;

constexpr std::string_view kSaavedra = "8/8/1KP5/3r4/8/8/8/k7 w";
constexpr std::string_view kSaavedraLine =
    "c7 Rd6+ Kb5 Rd5+ Kb4 Rd4+ Kb3 Rd3+ Kc2 Rd4 c8=R Ra4 Kb3";
constexpr std::string_view kRetiRook = "8/4K3/8/3pk3/3R4/8/8/8 w";

TEST(Soundness, RetisDrawIsAllOnlyMoves) {
  for (const char* line : {"", "Kg7 h4 Kf6 Kb6 Ke5 h3 Kd6 h2 c7 Kb7 Kd7"}) {
    const StudyJudgement study = Judged(kRetiDraw, line);
    EXPECT_EQ(study.goal, Goal::kDraw);
    EXPECT_EQ(study.verdict, Verdict::kSound);
    EXPECT_TRUE(Contains(PrincipalLine(study), "Ke5! h3 Kd6! h2 c7! Kb7 Kd7!"));
    for (const JudgedMove& move : study.lines[0].moves) EXPECT_TRUE(move.rivals.empty());
  }
}

TEST(Soundness, SaavedrasHasTimeWastersAndOneMinorDual) {
  const StudyJudgement study = Judged(kSaavedra, kSaavedraLine);
  EXPECT_EQ(study.verdict, Verdict::kSound);
  EXPECT_EQ(RivalsAt(study, 3, Rival::Kind::kTimeWaster), "Kb6");
  EXPECT_EQ(RivalsAt(study, 4, Rival::Kind::kRoute), "Kc3");
  EXPECT_EQ(FindingsOf(study, Found::kCooperates), Texts{"Rd4"});
}

TEST(Soundness, FindsSaavedrasUnderPromotionUnaided) {
  EXPECT_TRUE(Contains(PrincipalLine(Judged(kSaavedra, "")), "Kc2! Rd4 c8=R Ra4 Kb3!"));
}

TEST(Soundness, WhatIsToleratedIsASetting) {
  const auto verdict = [](std::string_view fen, std::string_view line, const char* tolerated) {
    return Judged(fen, line, {.tolerance = Unwrap(ParseTolerance(tolerated))}).verdict;
  };
  EXPECT_EQ(verdict(kSaavedra, kSaavedraLine, "time-wasters"), Verdict::kDualled);
  EXPECT_EQ(verdict(kSaavedra, kSaavedraLine, "minor-duals"), Verdict::kDualled);
  EXPECT_EQ(verdict(kSaavedra, kSaavedraLine, "time-wasters, route"), Verdict::kSound);
  EXPECT_EQ(verdict(kRetiRook, "", "none"), Verdict::kCooked);
  EXPECT_EQ(verdict("Kc6 Rh1 - Ka8", "", "duals"), Verdict::kCooked);
  EXPECT_TRUE(FailsWith(ParseTolerance("route,cooks"), "cooks"));
}

TEST(Soundness, ASecondKeyIsACookThoughItMustRejoinUnlessThatIsTolerated) {
  for (const char* line : {"", "Rd2", "Rd2 d4 Rd1"}) {
    EXPECT_EQ(Judged(kRetiRook, line, {.tolerance = {.second_keys = true}}).verdict,
              Verdict::kSound);
    EXPECT_EQ(Judged(kRetiRook, line).verdict, Verdict::kCooked);
  }
  const StudyJudgement study = Judged(kRetiRook, "");
  EXPECT_EQ(study.lines[0].moves[0].standing, Standing::kCook);
  EXPECT_EQ(RivalsAt(study, 1, Rival::Kind::kRoute), "Rd3");
  EXPECT_EQ(FindingsOf(study, Found::kZugzwang).at(0), "Rd1");
  EXPECT_EQ(FindingsOf(study, Found::kThematicTry).at(0), "start: Rd1 d4");
}

TEST(Soundness, ARetreatToAnEarlierPositionWastesTime) {
  const StudyJudgement study = Judged("5k2/8/5P1p/4K2P/8/8/8/8 w", "Ke4 Ke8 Kf4 Kf8 Ke5");
  EXPECT_EQ(study.lines[0].moves[2].standing, Standing::kUnique);
  EXPECT_TRUE(Contains(RivalsAt(study, 2, Rival::Kind::kTimeWaster), "Ke5"));
}

TEST(Soundness, TrailingDualsAreProofUnlessTheEndIsMarked) {
  const StudyJudgement study = Judged(kDuras, "Kc5 Kg6 b4 Kf7 b5 Ke7 Kc6 Kd8 Kb7");
  EXPECT_EQ(study.verdict, Verdict::kSound);
  EXPECT_EQ(FindingsOf(study, Found::kShouldEnd), Texts{"Kc6"});
  EXPECT_EQ(RivalsAt(study, 5, Rival::Kind::kDual), "Kb6");
  EXPECT_EQ(Judged(kDuras, "Kc5 Kg6 b4 Kf7 b5 Ke7 Kc6 Kd8 Kb7 {<eg>}").verdict, Verdict::kDualled);
  EXPECT_EQ(Judged(kDuras, "Kc5 Kg6 b4 Kf7 b5 Ke7 Kc6 {<eg>} Kd8 Kb7").verdict, Verdict::kSound);
}

TEST(Soundness, APartialLineIsExtendedAndMarked) {
  EXPECT_TRUE(PrincipalLine(Judged(kDuras, "Kc5 Kg6")).starts_with("Kc5! Kg6 | b4!"));
  EXPECT_EQ(PrincipalLine(Judged(kDuras, "Kc5 Kg6", {.extend = false})), "Kc5! Kg6");
}

TEST(Soundness, EveryMainLineIsJudged) {
  const char* line = "1.Kg7 h4 (1...Kb6 {<main>} 2.Kf7) 2.Kf6";
  const StudyJudgement study = Judged(kRetiDraw, line);
  EXPECT_EQ(study.lines.size(), 2);
  EXPECT_EQ(study.verdict, Verdict::kWrongLine);
  const StudyJudgement side = Judged(kRetiDraw, "1.Kg7 h4 (1...Kb6 2.Kf7) 2.Kf6");
  EXPECT_EQ(side.verdict, Verdict::kSound);
  EXPECT_EQ(FindingsOf(side, Found::kSideLineError).size(), 1);
}

TEST(Soundness, ABustComesWithTheRefutationThatTheAuthorMissed) {
  const StudyJudgement study = Judged("Ke5 Pe4 - Ke7", "Kd5 Kf8 Kd6", {.goal = Goal::kWin});
  EXPECT_EQ(study.verdict, Verdict::kBust);
  EXPECT_TRUE(FindingsOf(study, Found::kBust).at(0).starts_with("Kd5: Kd7"));
  EXPECT_EQ(Judged(kDuras, "", {.goal = Goal::kDraw}).verdict, Verdict::kBust);
}

TEST(Soundness, ATryThatWorksIsACook) {
  const StudyJudgement study = Judged("Ke6 Pe5 - Ke8", "1.Kd6 (1.Kf6? Kf8) 1...Kd8 2.e6");
  EXPECT_EQ(study.verdict, Verdict::kCooked);
  EXPECT_TRUE(FindingsOf(study, Found::kTryWorks).at(0).starts_with("Kf6"));
}

TEST(Soundness, NamesTheOtherKindsOfMinorDual) {
  EXPECT_EQ(RivalsAt(Judged("Kd7 Pc7 - Kh1 Rh8", "c8=Q Rxc8 Kxc8", {.goal = Goal::kDraw}), 1,
                     Rival::Kind::kPromotion),
            "c8=R c8=B c8=N");
}

TEST(Soundness, ThatWhiteCanTransposeProvesNothing) {
  for (const char* line : {"", "Ke4 Bf8 h8=Q"}) {
    const StudyJudgement study =
        Judged("8/7P/8/2b2K2/1k6/8/8/8 w", line, {.tolerance = {.second_keys = true}});
    EXPECT_EQ(study.verdict, Verdict::kCooked);
    EXPECT_EQ(study.lines[0].moves[0].rivals.at(0).kind, Rival::Kind::kDual);
  }
}

TEST(Soundness, NoVerdictRestsOnAMoveThatGivesUp) {
  const StudyJudgement study = Judged("8/8/1KP5/3r4/8/8/7P/k7 w", "");
  EXPECT_EQ(PrincipalLine(study), "c7!");
  EXPECT_EQ(study.SoundToMove(), 1);
  ASSERT_EQ(FindingsOf(study, Found::kDefenceLeavesChoice), Texts{"c7: Rd6+"});
  EXPECT_EQ(study.findings.back().choices.size(), 3);
}

TEST(Soundness, TypingTheSolversFirstMovesChangesNothingAfterThem) {
  const auto moves_of = [](const StudyJudgement& study) {
    std::vector<Move> moves;
    for (const JudgedMove& move : study.lines.at(0).moves) moves.push_back(move.move);
    return moves;
  };
  RandomChess random(1895);
  std::vector<Position> starts = {Fen(kSaavedra), Fen(kRetiDraw), Fen(kDuras)};
  while (starts.size() < 150)
    starts.push_back(random.PositionOf(MaterialNamed(starts.size() % 2 == 0 ? "KPvKP" : "KRvKP")));
  int compared = 0;
  for (const Position& start : starts) {
    const StudyJudgement bare = Unwrap(JudgeStudy(TestTables(), start, {}, {.remarks = false}));
    if (bare.verdict != Verdict::kSound) continue;
    const std::vector<Move> line = moves_of(bare);
    const std::size_t typed = start == Fen(kSaavedra) ? 7 : start.turn() == Color::kWhite ? 1 : 2;
    for (std::size_t plies = 1; plies <= typed; ++plies) {
      EXPECT_EQ(moves_of(Unwrap(JudgeStudy(TestTables(), start, std::span(line).first(plies),
                                           {.remarks = false}))),
                line)
          << ToFen(start);
    }
    ++compared;
  }
  EXPECT_GT(compared, 10);
}

TEST(Soundness, TheSolversLineGoesOnThroughMinorDualsInARow) {
  const StudyJudgement study = Judged("K6k/R7/8/8/8/8/2p1p3/8 w", "");
  EXPECT_EQ(study.verdict, Verdict::kSound);
  const std::vector<JudgedMove>& moves = study.lines.at(0).moves;
  ASSERT_GE(moves.size(), 7);
  EXPECT_EQ(moves[2].standing, Standing::kMinorDual);
  EXPECT_EQ(moves[4].standing, Standing::kMinorDual);
}

TEST(Soundness, APositionalDrawEndsWithWhitesMoveAtTheFirstRepetition) {
  EXPECT_EQ(
      PrincipalLine(Judged("8/2KR4/8/8/8/8/2p5/k7 w", "")),
      "Kb8! c1=Q Ra7+! Kb2 Rb7+! Ka3 Ra7+! Kb4 Rb7+! Ka5 Ra7+! Kb6 Rb7+! Ka6 Ra7+! Kb6 Rb7+!");
}

TEST(Soundness, WhatIsOutOfReachIsNeverSound) {
  SolvingBudget budget(TestTables(), 1000);
  const StudyJudgement study = Judged(kSaavedra, kSaavedraLine, {.budget = &budget});
  EXPECT_EQ(study.verdict, Verdict::kUndecided);
  EXPECT_EQ(study.lines[0].moves[10].standing, Standing::kUnchecked);
  EXPECT_EQ(study.lines[0].moves[12].standing, Standing::kOnlyMove);

  const auto is_price = [](const Finding& finding) { return finding.kind == Found::kMoreBudget; };
  const auto price = std::find_if(study.findings.begin(), study.findings.end(), is_price);
  ASSERT_NE(price, study.findings.end());
  SolvingBudget enough(TestTables(), price->tiles);
  EXPECT_EQ(Judged(kSaavedra, kSaavedraLine, {.budget = &enough}).verdict, Verdict::kSound);
}

TEST(Soundness, PublishedLinesThatEndWronglyFailFromOutOfReach) {
  constexpr const char* kDrawn = "Bh6 d3 Bxg5 Bf6+ Bxf6 d2 Bc3+ Kxc3 f6 d1=Q+ Kc7";
  for (const auto& [fen, goal, line] :
       {std::tuple("8/8/5B2/2p1P1K1/1b6/8/8/4k3 w", Goal::kWin, "e6 c4 Bc3+ Bxc3 e7 Bf6+ Kxf6"),
        std::tuple("3K4/6B1/8/5Pp1/1k1p4/2b5/8/8 w", Goal::kDraw, kDrawn),
        std::tuple("3K4/6B1/8/5Pp1/1k1p4/8/8/b7 w", Goal::kDraw, kDrawn)}) {
    SolvingBudget budget(TestTables(), 10'000);
    EXPECT_EQ(Judged(fen, line, {.goal = goal, .budget = &budget}).verdict, Verdict::kWrongLine);
  }
}

TEST(Soundness, ASpentSearchIsUndecided) {
  EXPECT_EQ(Judged(kSaavedra, kSaavedraLine, {.work = {1}}).verdict, Verdict::kUndecided);
}

TEST(Soundness, NotesALineThatEndsEarly) {
  const StudyJudgement study = Judged(kSaavedra, "c7 Rd6+ Kb5 Rd1 c8=Q");
  EXPECT_EQ(FindingsOf(study, Found::kEndsEarly), Texts{"c8=Q"});
}

TEST(Soundness, NotesAWinThatTheFiftyMoveRuleWouldSpoil) {
  const JudgingOptions options{.work = {100}, .fifty_move = &TestTables(Rules::kFiftyMove)};
  const StudyJudgement slow = Judged("6K1/8/6k1/8/5p2/5N2/5N2/8 w", "Kf8", options);
  EXPECT_EQ(FindingsOf(slow, Found::kFiftyMoves), Texts{"start"});
  EXPECT_EQ(FindingsOf(Judged(kRetiRook, "Rd2", options), Found::kFiftyMoves), Texts{});
}

TEST(Soundness, AnUnreachableStartIsIllegal) {
  EXPECT_EQ(Judged("Kc2 Pb3 a2 - Ka1", "").verdict, Verdict::kIllegal);
}

TEST(Soundness, ReadsRightsByTheCodex) {
  const StudyJudgement castling = Judged("3k4/8/8/8/8/8/1r6/R3K3 w -", "");
  EXPECT_TRUE(PrincipalLine(castling).starts_with("O-O-O+!"));
  EXPECT_EQ(FindingsOf(castling, Found::kCastlingStands).size(), 1);

  const StudyJudgement passing = Judged("8/3k4/8/4Pp2/8/8/5K2/8 w - f6", "exf6");
  EXPECT_EQ(passing.verdict, Verdict::kWrongLine);
  EXPECT_EQ(FindingsOf(passing, Found::kEnPassantUnproved).size(), 1);
}

// Whatever the position, each claim about a move must agree with the tables.
TEST(Soundness, EveryProofIsLegalAndKeepsTheGoal) {
  RandomChess random(1921);
  int proofs = 0;
  for (int round = 0; round < 60; ++round) {
    const Position start = random.PositionOf(MaterialNamed(round % 2 == 0 ? "KPvKR" : "KRvKP"));
    const StudyJudgement study = Judged(ToFen(start), "", {.work = {5000}});
    if (study.verdict <= Verdict::kBust) continue;
    EXPECT_NE(study.verdict, Verdict::kWrongLine) << ToFen(start);
    EXPECT_NE(study.verdict, Verdict::kDualled) << ToFen(start);
    for (const JudgedMove& move : study.lines[0].moves) {
      for (const Rival& rival : move.rivals) {
        Position position = move.before;
        for (const Move& played : rival.proof) {
          const auto keeping = Unwrap(MovesKeeping(TestTables(), study.goal, position));
          const auto is_played = [&](const RankedMove& other) { return other.move == played; };
          ASSERT_TRUE(std::any_of(keeping.begin(), keeping.end(), is_played)) << ToFen(start);
          position = position.After(played);
        }
        ++proofs;
      }
    }
  }
  EXPECT_GT(proofs, 100);
}

}  // namespace
}  // namespace miner
