// The opinion's reasoning, with an analyst that cheats by tables and so makes no mistake of its
// own.
#include <gtest/gtest.h>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "chess/notation/fen.h"
#include "chess/notation/san.h"
#include "heuristics/opinions/study_opinion.h"
#include "platform/status.h"
#include "tests/heuristics/judged.h"
#include "tests/support/literals.h"
#include "tests/support/random_chess.h"
#include "tests/support/status.h"

namespace miner {
namespace {

constexpr std::string_view kSaavedraStart = "8/8/1KP5/3r4/8/8/8/k7 w";
constexpr std::string_view kSaavedraPlay =
    "c7 Rd6+ Kb5 Rd5+ Kb4 Rd4+ Kb3 Rd3+ Kc2 Rd4 c8=R Ra4 Kb3";

class TableAnalyst final : public Analyst {
 public:
  // `drawn_lead` is what it gives White in a draw, as an engine does in a fortress.
  explicit TableAnalyst(int drawn_lead) : drawn_lead_(drawn_lead) {}

  [[nodiscard]] std::string name() const override { return "Tables"; }
  void Forget() override {}

  absl::StatusOr<Analysis> Analyse(const EngineQuestion& question) override {
    const Position position = question.start.AfterLine(question.played);
    MINER_ASSIGN_OR_RETURN(const auto moves, RankMoves(TestTables(), position, Metric::kDtm));
    const std::span<const Move> among = question.among;
    const RankedMove& best = *std::find_if(moves.begin(), moves.end(), [&](const RankedMove& move) {
      return among.empty() || std::find(among.begin(), among.end(), move.move) != among.end();
    });
    if (best.value.outcome == Outcome::kDraw) {
      const int lead = position.turn() == Color::kWhite ? drawn_lead_ : -drawn_lead_;
      return Analysis{{Score::Unit::kCentipawns, lead}, {best.move}, lead};
    }
    const int sign = best.value.outcome == Outcome::kWin ? 1 : -1;
    return Analysis{
        {Score::Unit::kMovesToMate, sign * best.value.Moves()}, {best.move}, sign * kMateLead};
  }

 private:
  int drawn_lead_;
};

Opinion Opined(std::string_view fen, std::string_view moves, std::optional<Goal> goal,
               Tolerance tolerance = {}, int drawn_lead = 0) {
  SolvingBudget none(TestTables(), 0);
  const StudyJudgement judgement =
      Judged(fen, moves, {.goal = goal, .tolerance = tolerance, .budget = &none});
  TableAnalyst analyst(drawn_lead);
  Inquiry inquiry(analyst, TestTables(), 0, kDefaultEffort);
  return Unwrap(OpineOnStudy(inquiry, judgement, tolerance));
}

// Such as "fault alternative 1.Kb3".
std::string FirstClaim(const Opinion& opinion) {
  const EngineFinding& finding = opinion.findings.at(0);
  const Position& position = opinion.game.position(finding.node);
  return absl::StrCat(FindingWeightName(finding.weight), " ", FindingKindName(finding.kind), " ",
                      MoveNumber(position), ToSan(position, finding.line.at(0)));
}

TEST(Opinions, TimeWastersAndMinorDualsCountOnlyIfNotTolerated) {
  const Opinion usual = Opined(kSaavedraStart, kSaavedraPlay, Goal::kWin);
  EXPECT_EQ(usual.verdict, Opinion::Verdict::kSound);
  const Opinion strict = Opined(kSaavedraStart, kSaavedraPlay, Goal::kWin, Tolerance::Strict());
  EXPECT_EQ(strict.verdict, Opinion::Verdict::kDualled);
  EXPECT_EQ(FirstClaim(strict), "fault alternative 4.Kc3");
  EXPECT_EQ(strict.findings[0].rival, Rival::Kind::kRoute);
}

TEST(Opinions, ARivalIsMinorOnlyIfWhiteHasNoWayRoundTheLine) {
  const Tolerance lenient{.second_keys = true};
  EXPECT_EQ(Opined("8/7P/8/2b2K2/1k6/8/8/8 w", "Ke4 Bf8 h8=Q", Goal::kWin, lenient).verdict,
            Opinion::Verdict::kCooked);
  const char* reti = "8/4K3/8/3pk3/3R4/8/8/8 w";
  EXPECT_EQ(Opined(reti, "Rd2 d4 Rd1", Goal::kWin, lenient).verdict, Opinion::Verdict::kSound);
  EXPECT_EQ(Opined(reti, "Rd2 d4 Rd1", Goal::kWin).verdict, Opinion::Verdict::kCooked);
}

TEST(Opinions, ACookComesWithPlayToAnExactEnd) {
  const Opinion opinion =
      Opined("6K1/8/k1P5/7p/8/8/8/8 w", "Kg7 (Kf7? h4) h4 Kf6 Kb6 Ke5", Goal::kDraw);
  EXPECT_EQ(opinion.verdict, Opinion::Verdict::kCooked);
  EXPECT_EQ(FirstClaim(opinion), "fault alternative 1.Kf7");
  EXPECT_TRUE(opinion.findings[0].is_try);
  const Opinion win = Opined("8/8/8/8/8/1k6/6Q1/K5R1 w", "Rc1", Goal::kWin);
  EXPECT_EQ(win.verdict, Opinion::Verdict::kCooked);
  EXPECT_EQ(win.findings.at(0).exact_end, Outcome::kWin);
}

TEST(Opinions, ALineThatFailsIsWrongIfAnotherWorksAndElseABust) {
  const Opinion wrong = Opined(kRetiDraw, "Kg7 h4 Kg6 Kb6 Kg5", Goal::kDraw);
  EXPECT_EQ(wrong.verdict, Opinion::Verdict::kWrongLine);
  const auto repair =
      std::ranges::find(wrong.findings, EngineFinding::Kind::kRepair, &EngineFinding::kind);
  ASSERT_NE(repair, wrong.findings.end());
  EXPECT_EQ(ToSan(wrong.game.position(repair->node), repair->line[0]), "Kf6");
  EXPECT_EQ(Opined("7K/8/k1P5/8/7p/8/8/8 w", "Kg7 Kb6 Kf6", Goal::kDraw).verdict,
            Opinion::Verdict::kBust);
}

TEST(Opinions, ALaterRefutationHidesNoEarlierOne) {
  const Opinion bust = Opined("Ka1 Pe4 - Ke8", "Kb2 Kd7 Kc3 Kc8 Kd4 Kd7 Kd5", Goal::kWin);
  std::set<int> refuted;
  for (const EngineFinding& finding : bust.findings) {
    if (finding.kind == EngineFinding::Kind::kRefutation)
      refuted.insert(static_cast<int>(bust.game.PathTo(finding.node).size()));
  }
  EXPECT_EQ(refuted, std::set({1, 3, 5}));
}

TEST(Opinions, AProvedDualLeavesTheOpenMovesToTheEngine) {
  StudyJudgement judgement = Judged(kRetiDraw, "Kg7 h4 Kf6", {.goal = Goal::kDraw});
  judgement.verdict = Verdict::kDualled;
  judgement.enclosure = Knowledge::Of(Outcome::kDraw);
  EXPECT_FALSE(NeedsOpinion(judgement));
  JudgedMove& key = judgement.lines.front().moves.front();
  key.by_bounds = key.is_open = true;
  EXPECT_TRUE(NeedsOpinion(judgement));
}

TEST(Opinions, ADrawStudyThatWhiteWinsIsABust) {
  const Opinion opinion = Opined(kDuras, "Kc5", Goal::kDraw);
  EXPECT_EQ(opinion.verdict, Opinion::Verdict::kBust);
  EXPECT_EQ(FirstClaim(opinion), "fault white-wins 1.Kc5");
}

TEST(Opinions, WithNoSolutionOrTaskItProposesBoth) {
  const Opinion opinion = Opined(kRetiDraw, "", std::nullopt);
  EXPECT_EQ(opinion.goal, Goal::kDraw);
  EXPECT_EQ(opinion.verdict, Opinion::Verdict::kSound);
  ASSERT_GE(opinion.proposed.size(), 3);
  EXPECT_EQ(opinion.proposed[0], San(Fen(kRetiDraw), "Kg7"));
}

TEST(Opinions, AScoreThatMakesNoProgressIsNoCook) {
  EXPECT_EQ(Opined(kDuras, "Kc5 Kg6 b4 Kf7 b5 Ke7 Kc6", Goal::kWin, {}, 2 * kDecisiveLead).verdict,
            Opinion::Verdict::kSound);
}

TEST(Opinions, AMarkerIsNoEvidence) {
  const Opinion opinion = Opined(kDuras, "Kc5 (Kc4! {<cook>} Kg6) Kg6 b4", Goal::kWin);
  EXPECT_EQ(opinion.verdict, Opinion::Verdict::kSound);
}

TEST(Opinions, NoClaimAboutAResultIsFalseAndEveryBustIsFound) {
  RandomChess random(1921);
  int findings = 0;
  for (int round = 0; round < 120; ++round) {
    const Position start =
        random.PositionOf(MaterialNamed(round % 2 == 0 ? "KPKP" : "KPKR"), Color::kWhite);
    const Goal goal = random.Below(2) == 0 ? Goal::kWin : Goal::kDraw;
    const std::optional<Move> key = random.MoveIn(start);
    if (!key) continue;
    const std::string fen = ToFen(start);
    const Verdict truth = Judged(fen, ToSan(start, *key), {.goal = goal, .remarks = false}).verdict;
    if (truth == Verdict::kIllegal) continue;
    const Opinion opinion = Opined(fen, ToSan(start, *key), goal);
    EXPECT_EQ(opinion.verdict == Opinion::Verdict::kBust, truth == Verdict::kBust) << fen;
    EXPECT_EQ(opinion.verdict == Opinion::Verdict::kWrongLine, truth == Verdict::kWrongLine) << fen;
    for (const EngineFinding& finding : opinion.findings) {
      const Position end = opinion.game.position(finding.node).AfterLine(finding.line);
      EXPECT_EQ(Unwrap(Achieves(TestTables(), goal, end)),
                finding.kind != EngineFinding::Kind::kRefutation)
          << fen;
      ++findings;
    }
  }
  EXPECT_GT(findings, 100);
}

}  // namespace
}  // namespace miner
