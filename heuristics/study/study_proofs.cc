// The results of a study that starts past the tables, as far as bounds prove them.
#include "heuristics/study/study_case.h"
#include "platform/status.h"
#include "solver/bounds/bounded_prober.h"

namespace miner {
namespace {

absl::Status NoteEnclosures(StudyCase& study, BoundedProber& proofs) {
  const Game& game = study.game();
  for (std::size_t index = 0; index < game.NodeCount(); ++index) {
    const Game::Node node = Game::NodeAt(index);
    if (study.OutcomeAt(node)) continue;
    MINER_ASSIGN_OR_RETURN(const Enclosure enclosure,
                           OrIfOutOfReach(proofs.Enclose(game.position(node), Metric::kResult)));
    study.enclosures[node] = enclosure;
    if (const std::optional<Outcome> outcome = enclosure.outcome()) study.outcomes[node] = *outcome;
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status ProveStudy(StudyCase& study, BoundedProber& proofs) {
  const Game& game = study.game();
  std::vector<Position> line = {game.start()};
  for (const std::vector<Game::Node>& nodes : study.main_lines) {
    for (const Game::Node node : nodes) {
      if (!study.OutcomeAt(node)) line.push_back(game.position(node));
      if (game.notes(node).Has(Marker::kEnd)) break;
    }
  }
  const std::span<const Position> start(line.data(), 1);
  const char* const task = "proving the study";
  const Color at_stake = WinnerAtStake(study.options.goal.value_or(Goal::kWin));
  // Among many studies that share a budget, none gets more than its share.
  const std::uint64_t usual_parts = proofs.parts();
  const bool has_own_budget = study.options.proofs == &proofs;
  if (has_own_budget) proofs.AllowOnePartIn(1);
  MINER_ASSIGN_OR_RETURN(const Refined end,
                         proofs.Prove(start, std::nullopt, Metric::kResult, task));
  if (end != Refined::kOverBudget) {
    if (has_own_budget) proofs.AllowOnePartIn(2);
    MINER_RETURN_IF_ERROR(proofs.Prove(line, at_stake, Metric::kResult, task).status());
    MINER_RETURN_IF_ERROR(proofs.Prove(line, std::nullopt, Metric::kResult, task).status());
  }
  proofs.AllowOnePartIn(usual_parts);
  MINER_RETURN_IF_ERROR(NoteEnclosures(study, proofs));
  if (!study.options.goal) study.GuessGoal();
  study.judgement.outcome = study.OutcomeAt(Game::kRoot);
  if (end != Refined::kBeyondSolver || study.enclosures.at(Game::kRoot) != Enclosure())
    study.judgement.enclosure = study.enclosures.at(Game::kRoot);
  return absl::OkStatus();
}

}  // namespace miner
