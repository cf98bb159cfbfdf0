#include "miner/mining/studies.h"

#include "heuristics/study/study_game.h"
#include "platform/status.h"
#include "solver/work/parallel.h"

namespace miner {

void AddCooks(const Candidate& candidate, Game& study) {
  for (const Move& cook : candidate.cooks) {
    const Game::Node node = study.AddMove(Game::kRoot, cook);
    if (cook != candidate.cooks.front()) study.notes(node).Add(Marker::kCook);
  }
}

absl::StatusOr<Game> CandidateStudy(Oracle& oracle, Goal goal, const Candidate& candidate) {
  MINER_ASSIGN_OR_RETURN(
      Game study,
      ComposeStudy(oracle, goal, candidate.position, candidate.line, candidate.highlights,
                   candidate.commentary.value_or(Commentary()).tries));
  AddCooks(candidate, study);
  return study;
}

absl::StatusOr<std::vector<Game>> ComposeStudies(Oracle& oracle, Goal goal,
                                                 std::span<const Candidate> candidates,
                                                 Progress* progress) {
  std::vector<Game> games;
  games.reserve(candidates.size());
  for (const Candidate& candidate : candidates) games.emplace_back(candidate.position);
  const auto compose = [&](std::uint64_t i) -> absl::Status {
    MINER_ASSIGN_OR_RETURN(games[i], CandidateStudy(oracle, goal, candidates[i]));
    return absl::OkStatus();
  };
  MINER_RETURN_IF_ERROR(oracle.ForEach(games.size(), compose, progress, "writing out studies"));
  return games;
}

}  // namespace miner
