// The results of a study that starts past the tables, as far as they can be proved.
#include "heuristics/study/study_case.h"
#include "platform/status.h"

namespace miner {
namespace {

absl::Status NoteEnclosures(StudyCase& study) {
  const Game& game = study.game();
  for (std::size_t index = 0; index < game.NodeCount(); ++index) {
    const Game::Node node = Game::NodeAt(index);
    if (study.OutcomeAt(node)) continue;
    MINER_ASSIGN_OR_RETURN(const Knowledge enclosure,
                           study.oracle.Look(game.position(node), Metric::kResult));
    study.enclosures[node] = enclosure;
    if (const std::optional<Outcome> outcome = enclosure.outcome()) study.outcomes[node] = *outcome;
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status ProveStudy(StudyCase& study) {
  const Game& game = study.game();
  std::vector<Position> line = {game.start()};
  for (const std::vector<Game::Node>& nodes : study.main_lines) {
    for (const Game::Node node : nodes) {
      if (!study.OutcomeAt(node)) line.push_back(game.position(node));
      if (game.notes(node).Has(Marker::kEnd)) break;
    }
  }
  // Among many studies that share a budget, none gets more than its share.
  const bool has_own_budget = study.options.proofs == &study.oracle;
  Question question{.task = "proving the study", .leads_on = true};
  if (has_own_budget) question.parts = 1;
  MINER_ASSIGN_OR_RETURN(const Settlement end, study.oracle.Settle({line.data(), 1}, question));
  if (has_own_budget) question.parts = 2;
  const Color at_stake = WinnerAtStake(study.options.goal.value_or(Goal::kWin));
  for (const std::optional<Color> winner : {std::optional(at_stake), std::optional<Color>()}) {
    question.winner = winner;
    if (has_own_budget || end != Settlement::kOverBudget)
      MINER_RETURN_IF_ERROR(study.oracle.Settle(line, question).status());
  }
  MINER_RETURN_IF_ERROR(NoteEnclosures(study));
  if (!study.options.goal) study.GuessGoal();
  study.judgement.outcome = study.OutcomeAt(Game::kRoot);
  if (end != Settlement::kBeyondSolver || !study.enclosures.at(Game::kRoot).IsBlank())
    study.judgement.enclosure = study.enclosures.at(Game::kRoot);
  return absl::OkStatus();
}

}  // namespace miner
