#include "miner/composing/workshop.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "chess/history/codex.h"
#include "chess/motifs/mate_picture.h"
#include "heuristics/scoring/solution_score.h"
#include "heuristics/study/soundness.h"
#include "miner/mining/mining.h"
#include "miner/mining/studies.h"
#include "platform/status.h"
#include "solver/values/refusal.h"

namespace miner {
namespace {

// The solution of a sound study, as far as the last move before any dual that is only tolerated.
std::vector<LineMove> SolutionOf(const JudgedLine& judged_line) {
  std::vector<LineMove> line;
  for (const JudgedMove& judged : judged_line.moves) {
    if (judged.part == JudgedMove::Part::kProof) break;
    if (judged.standing > Standing::kMinorDual) {
      line.pop_back();
      break;
    }
    line.push_back({judged.move, judged.IsWhite() ? judged.standing : Standing::kDefence});
  }
  return line;
}

// The sound main lines from the position on. The first may be empty only if Black is to move.
absl::StatusOr<std::vector<std::vector<LineMove>>> PlayFrom(Oracle& oracle, Goal goal,
                                                            const Position& position,
                                                            std::span<const Move> line,
                                                            const Tolerance& tolerance) {
  std::vector<std::vector<LineMove>> lines(1);
  if (IsFinale(position)) return lines;
  if (line.empty() && position.turn() == Color::kBlack) {
    SolutionFinder finder(oracle, goal, tolerance, Defence::kRichestInLine);
    MINER_ASSIGN_OR_RETURN(const std::vector<LineMove> solution, finder.Continue(position));
    if (solution.empty()) return lines;
  }
  MINER_ASSIGN_OR_RETURN(
      const StudyJudgement judgement,
      JudgeStudy(oracle, position, line,
                 {.goal = goal, .tolerance = tolerance, .extend = false, .remarks = false}));
  if (judgement.verdict == Verdict::kUndecided && oracle.SourceOf(position) == Source::kProofs)
    return Refuse({Refusal::Cause::kOverBudget},
                  "the proofs leave open whether the position is a sound study");
  if (judgement.verdict != Verdict::kSound) {
    return absl::InvalidArgumentError(absl::StrCat(
        "the position is no sound study, so no introduction would be: its verdict is ",
        VerdictName(judgement.verdict), ". Check it to see why; its neighbours may hold a cure"));
  }
  lines.clear();
  for (const JudgedLine& judged : judgement.lines) lines.push_back(SolutionOf(judged));
  return lines;
}

std::vector<OpinedStudy> ForOpinions(std::span<const Sketch> sketches) {
  std::vector<OpinedStudy> studies;
  studies.reserve(sketches.size());
  for (const Sketch& sketch : sketches)
    studies.push_back(
        {.position = sketch.start, .line = MovesOf(sketch.line), .plies = sketch.plies});
  return studies;
}

// The latest position from which the engine faults the play, or doubts it.
Position FaultOf(const Sketch& sketch, const std::optional<Opinion>& opinion) {
  Game::Node latest = Game::kRoot;
  if (!opinion) return sketch.start;
  for (const EngineFinding& finding : opinion->findings) {
    if (Opinion::ImpliedBy(finding) != Opinion::Verdict::kSound)
      latest = std::max(latest, finding.node);
  }
  // The given finale is common to all.
  return opinion->game.PathTo(latest).size() < sketch.plies || sketch.is_cured
             ? opinion->game.position(latest)
             : sketch.start;
}

}  // namespace

absl::StatusOr<std::unique_ptr<Workshop>> Workshop::Open(Tablebase& tablebase, EnginePool* engines,
                                                         StepMemory* memory,
                                                         WorkshopRequest request) {
  std::unique_ptr<Workshop> shop(new Workshop(tablebase, engines, std::move(request)));
  const WorkshopRequest& asked = shop->request_;
  if (engines != nullptr)
    shop->judging_ =
        std::make_unique<OpinedJudging>(tablebase, *engines, asked.tolerance, asked.budget);
  const absl::Status read = shop->ReadFinales();
  MINER_RETURN_IF_ERROR(engines != nullptr && IsOutOfReach(read) ? shop->ReadByOpinion(read)
                                                                 : read);

  const int own_men = shop->origins_.front().start.MenCount();
  shop->judge_ = std::make_unique<StepJudge>(
      StepSources{tablebase, shop->reach_ ? &*shop->reach_ : nullptr,
                  asked.uses_large_tables ? own_men + 2 : std::max(own_men, kMostMenOfSearchTables),
                  shop->Leaves(), engines, memory},
      shop->goal_, asked.tolerance);
  shop->frontier_ =
      std::make_unique<Frontier>(*shop->judge_,
                                 Frontier::Options{shop->goal_, tablebase.rules(), asked.wishes,
                                                   asked.width, engines != nullptr},
                                 shop->origins_);
  return shop;
}

absl::Status Workshop::ReadFinales() {
  const Finale& first = request_.finales.front();
  // With an engine at hand, nobody wants to wait for a large table or a proof of his own study.
  if (engines_ != nullptr && !request_.uses_large_tables && !request_.unlimited &&
      first.position.MenCount() > kMostMenOfSearchTables) {
    SolvingBudget budget(tablebase_, request_.budget);
    const Slice slice = Slice::Of(first.position.board());
    MINER_RETURN_IF_ERROR(budget.Require({&slice, 1}));
  }
  const Purpose purpose = Purpose("introductions")
                              .With(first.line, request_.goal, ToleranceText(request_.tolerance),
                                    request_.wishes.most_moves, request_.width, request_.wishes.men,
                                    request_.wishes.forcing);
  MINER_ASSIGN_OR_RETURN(Reach reach,
                         Reach::Around(tablebase_, first.position, purpose, request_.budget,
                                       request_.unlimited ? kNoLimit : kMostTilesUnasked));
  Oracle& oracle = reach.oracle();
  for (const Finale& finale : request_.finales) {
    const Position start = WithCodexRights(finale.position, RooksThatCastle(finale.line));
    MINER_ASSIGN_OR_RETURN(goal_, GoalAt(oracle, start, request_.goal));
    MINER_ASSIGN_OR_RETURN(auto lines,
                           PlayFrom(oracle, goal_, start, finale.line, request_.tolerance));
    origins_.push_back(
        {.start = start, .line = lines.front(), .origin = origins_.size(), .merit = finale.merit});
    other_lines_.emplace_back(lines.begin() + 1, lines.end());
    if (judging_ && !reach.IsByProofs()) MINER_RETURN_IF_ERROR(judging_->AllowFor(start));
  }
  reach_.emplace(std::move(reach));
  return absl::OkStatus();
}

absl::Status Workshop::ReadByOpinion(const absl::Status& refusal) {
  const Finale& finale = request_.finales.front();
  MINER_ASSIGN_OR_RETURN(
      const StudyJudgement original,
      judging_->JudgeOriginal(refusal, finale.position, finale.line, request_.goal));
  if (const Opinion::Verdict verdict = judging_->result().original.value().verdict;
      verdict < Opinion::Verdict::kUnclear) {
    return absl::InvalidArgumentError(absl::StrCat("in the engine's opinion the position is ",
                                                   VerdictName(verdict),
                                                   ", so no introduction would be sound. Check it "
                                                   "to see why; its neighbours may hold a cure"));
  }
  goal_ = original.goal;
  Sketch origin{.start = original.game.start(), .line = {}, .basis = Basis::kOpinion};
  const std::vector<JudgedMove>& judged = original.lines.front().moves;
  for (const Game::Node node : original.game.MainLine()) {
    const std::size_t ply = origin.line.size();
    const bool is_exact = ply < judged.size() && judged[ply].outcome;
    const bool is_whites = original.game.position(node).turn() == Color::kBlack;
    const Standing standing = is_exact && judged[ply].standing <= Standing::kMinorDual
                                  ? judged[ply].standing
                                  : Standing::kUnique;
    origin.line.push_back({original.game.move(node), is_whites ? standing : Standing::kDefence});
    if (!is_exact) origin.opinion_plies = ply + 1;
  }
  origins_ = {std::move(origin)};
  other_lines_ = {{}};
  return absl::OkStatus();
}

// Of the lines, not all their material: with other pawn files it may need any number of tables.
SearchLeaves Workshop::Leaves() const {
  const int men = origins_.front().start.MenCount();
  const int least = engines_ != nullptr ? kMostMenOfSearchTables : 4;
  SearchLeaves leaves{request_.budget >= kDefaultExploringBudget
                          ? std::clamp(men, least, kMostMenOfSearchTables)
                          : 3};
  for (const Sketch& origin : origins_) {
    const std::vector<Position> positions = PositionsAlong(origin.start, MovesOf(origin.line));
    for (const Position& position : std::span(positions).subspan(origin.opinion_plies)) {
      if (reach_ || position.MenCount() <= kMostMenOfSearchTables)
        leaves.slices.insert(Slice::Of(position.board()));
    }
  }
  return leaves;
}

OpinedStudies Workshop::opined() const {
  OpinedStudies opined = judging_ ? judging_->result() : OpinedStudies();
  if (judging_) opined.screened = judge_->screened();
  return opined;
}

absl::Status Workshop::PlayRound() {
  MINER_RETURN_IF_ERROR(CheckNotStopped(tablebase_.options().progress));
  MINER_ASSIGN_OR_RETURN(const bool has_judged, frontier_->PlayRound());
  is_exhausted_ = !has_judged;
  return absl::OkStatus();
}

void Workshop::Heed(std::span<const Sketch> sketches,
                    std::span<const std::optional<Opinion>> opinions) {
  for (std::size_t i = 0; i < opinions.size(); ++i) {
    IsSound(opinions[i]) ? void(upheld_.insert(sketches[i].start))
                         : frontier_->Condemn(FaultOf(sketches[i], opinions[i]));
  }
}

absl::StatusOr<std::optional<std::size_t>> Workshop::FirstToStand(std::span<const Sketch> sketches,
                                                                  std::uint64_t times) {
  MINER_ASSIGN_OR_RETURN(const auto opinions,
                         judging_->OpinionsUntilSound(ForOpinions(sketches), goal_, times));
  Heed(sketches, opinions);
  if (opinions.empty() || !IsSound(opinions.back())) return std::nullopt;
  return opinions.size() - 1;
}

absl::StatusOr<std::vector<Sketch>> Workshop::SoundSketches(const Wishes& wishes, std::size_t count,
                                                            std::size_t most_opinions) {
  while (true) {
    std::vector<Sketch> sound;
    std::vector<Sketch> untested;
    for (const Sketch* const sketch : frontier_->Best(wishes, count).distinct) {
      if (sketch->basis != Basis::kOpinion || upheld_.contains(sketch->start)) {
        sound.push_back(*sketch);
      } else if (untested.size() < most_opinions) {
        untested.push_back(*sketch);
      }
    }
    if (untested.empty()) return sound;
    most_opinions -= untested.size();
    MINER_ASSIGN_OR_RETURN(const auto opinions, judging_->OpinionsOn(ForOpinions(untested), goal_));
    Heed(untested, opinions);
  }
}

absl::Status Workshop::TryToProve(std::span<Sketch> sketches) {
  Oracle& oracle = reach_ ? reach_->oracle() : tablebase_;
  return oracle.ForEach(
      sketches.size(), [&](std::uint64_t i) { return judge_->TryToProve(sketches[i]); },
      tablebase_.options().progress, "proving what it can");
}

absl::StatusOr<std::vector<Candidate>> Workshop::Studies(std::span<const Sketch> sketches) {
  std::vector<Candidate> studies;
  studies.reserve(sketches.size());
  for (const Sketch& sketch : sketches) {
    Candidate study{sketch.start, Value{OutcomeOf(goal_)}, MainLineOf(sketch.line)};
    for (const std::vector<LineMove>& other : other_lines_[sketch.origin]) {
      if (sketch.is_cured) break;
      study.line.others.emplace_back(sketch.Prelude().begin(), sketch.Prelude().end());
      study.line.others.back().insert(study.line.others.back().end(), other.begin(), other.end());
    }
    studies.push_back(study);
  }
  const auto describe = [&](std::uint64_t i) -> absl::Status {
    Candidate& study = studies[i];
    Oracle& oracle = judge_->OracleFor(sketches[i]);
    if (goal_ == Goal::kWin && sketches[i].basis == Basis::kTables) {
      MINER_ASSIGN_OR_RETURN(
          study.value, OrIfOutOfReach(oracle.Probe(study.position, Metric::kDtz), study.value));
    }
    MINER_RETURN_IF_ERROR(UnlessOutOfReach(DescribeAndScore(oracle, goal_, study)));
    MINER_ASSIGN_OR_RETURN(study.commentary,
                           OrIfOutOfReach(CommentOn(oracle, goal_, study.position, study.Moves())));
    return absl::OkStatus();
  };
  Oracle& oracle = reach_ ? reach_->oracle() : tablebase_;
  MINER_RETURN_IF_ERROR(oracle.ForEach(sketches.size(), describe, nullptr, {}));
  return studies;
}

absl::StatusOr<std::vector<Game>> Workshop::Games(std::span<const Sketch> sketches,
                                                  std::span<const Candidate> studies) {
  std::vector<Game> games;
  for (std::size_t i = 0; i < sketches.size(); ++i) {
    MINER_ASSIGN_OR_RETURN(Game game,
                           CandidateStudy(judge_->OracleFor(sketches[i]), goal_, studies[i]));
    games.push_back(std::move(game));
  }
  return games;
}

Setback Workshop::SetbackFor(const Wishes& wishes) const {
  const std::size_t longest = frontier_->longest();
  return {longest, frontier_->Best(wishes, 0).nearest_miss,
          longest < wishes.dictated.size() ? wishes.dictated[longest].text : "",
          engines_ != nullptr, is_exhausted_};
}

}  // namespace miner
