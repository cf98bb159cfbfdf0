#include "heuristics/study/soundness.h"

#include <algorithm>
#include <string>

#include "heuristics/lines/viewpoint.h"
#include "heuristics/study/study_case.h"
#include "platform/status.h"

namespace miner {

namespace {

absl::Status JudgePlay(StudyCase& study) {
  if (!study.judgement.outcome) study.Lower(Verdict::kUndecided);
  MINER_RETURN_IF_ERROR(FindErrors(study));
  MINER_RETURN_IF_ERROR(JudgeLines(study));
  return study.options.remarks ? AddRemarks(study) : absl::OkStatus();
}

// The price of whole tables is of no interest once bounds have done without them.
void ReportWhatIsOpen(StudyJudgement& judgement, std::uint64_t spent) {
  using Kind = Finding::Kind;
  if (!judgement.enclosure) return;
  std::erase_if(judgement.findings, [&](const Finding& finding) {
    return finding.kind == Kind::kBeyondSolver
               ? finding.node == Game::kRoot || judgement.outcome
               : judgement.outcome &&
                     (finding.kind == Kind::kMoreBudget || finding.kind == Kind::kMoreMemory);
  });
  if (judgement.verdict == Verdict::kUndecided)
    judgement.findings.push_back({.kind = Kind::kBoundsOpen, .tiles = spent});
}

}  // namespace

std::optional<Value> StudyCase::ValueAt(Game::Node node) const {
  const auto value = values.find(node);
  return value == values.end() ? std::nullopt : std::optional(value->second);
}

std::optional<Outcome> StudyCase::OutcomeAt(Game::Node node) const {
  const auto outcome = outcomes.find(node);
  return outcome == outcomes.end() ? std::nullopt : std::optional(outcome->second);
}

std::optional<bool> StudyCase::AchievedAt(Game::Node node) const {
  const std::optional<Outcome> outcome = OutcomeAt(node);
  const auto found = enclosures.find(node);
  if (!outcome && found == enclosures.end()) return std::nullopt;
  const Knowledge known = outcome ? Knowledge::Of(*outcome) : found->second;
  const auto achieves = [&](Outcome result) {
    return Achieves(goal(), ForWhite(game().position(node), result), judgement.rules);
  };
  if (achieves(known.at_least) != achieves(known.at_most)) return std::nullopt;
  return achieves(known.at_least);
}

std::optional<bool> StudyCase::AsStipulatedAt(Game::Node node) const {
  const std::optional<Outcome> outcome = OutcomeAt(node);
  if (!outcome) return AchievedAt(node) == false ? std::optional(false) : std::nullopt;
  const bool wins = ForWhite(game().position(node), *outcome) == Outcome::kWin;
  return *AchievedAt(node) && wins == (goal() == Goal::kWin);
}

void StudyCase::GuessGoal() {
  std::vector<Game::Node> nodes = main_lines.front();
  nodes.insert(nodes.begin(), Game::kRoot);
  judgement.goal = Goal::kWin;
  for (const Game::Node node : nodes) {
    if (const std::optional<Outcome> outcome = OutcomeAt(node)) {
      if (ForWhite(game().position(node), *outcome) != Outcome::kWin) judgement.goal = Goal::kDraw;
      return;
    }
  }
}

void StudyCase::Report(Finding finding) {
  const auto same = [&](const Finding& other) {
    return other.kind == finding.kind && other.node == finding.node && other.line == finding.line;
  };
  if (std::none_of(judgement.findings.begin(), judgement.findings.end(), same)) {
    judgement.findings.push_back(std::move(finding));
  }
}

void StudyCase::Lower(Verdict verdict) { judgement.verdict = std::min(judgement.verdict, verdict); }

absl::StatusOr<StudyJudgement> JudgeStudy(Oracle& oracle, const Game& game,
                                          const JudgingOptions& options) {
  StudyCase study{oracle,
                  options,
                  {.game = Game(game.start()),
                   .goal = options.goal.value_or(Goal::kWin),
                   .goal_is_guessed = !options.goal,
                   .rules = oracle.rules(),
                   .verdict = Verdict::kSound,
                   .side = options.side}};
  MINER_RETURN_IF_ERROR(SetUpStudy(study, game));
  if (study.judgement.verdict != Verdict::kIllegal) {
    const Viewpoint viewpoint = Viewpoint::OfSide(options.side, study.game().start());
    study.judgement.Turn(viewpoint);
    MINER_RETURN_IF_ERROR(ProbeStudy(study));
    Oracle* const proofs = study.has_met_proofs ? &oracle : options.proofs;
    if (proofs != nullptr && !study.judgement.outcome) {
      StudyCase proved{*proofs,
                       options,
                       std::move(study.judgement),
                       std::move(study.main_lines),
                       std::move(study.values),
                       std::move(study.outcomes)};
      MINER_RETURN_IF_ERROR(ProveStudy(proved));
      MINER_RETURN_IF_ERROR(JudgePlay(proved));
      ReportWhatIsOpen(proved.judgement, proofs->spent());
      study.judgement = std::move(proved.judgement);
    } else {
      MINER_RETURN_IF_ERROR(JudgePlay(study));
    }
    study.judgement.Turn(viewpoint.Back());
  }
  std::stable_sort(study.judgement.findings.begin(), study.judgement.findings.end(),
                   [](const Finding& a, const Finding& b) { return a.kind < b.kind; });
  return std::move(study.judgement);
}

absl::StatusOr<StudyJudgement> JudgeStudy(Oracle& oracle, const Position& start,
                                          std::span<const Move> line,
                                          const JudgingOptions& options) {
  Game game(start);
  game.AddLine(Game::kRoot, line);
  return JudgeStudy(oracle, game, options);
}

}  // namespace miner
