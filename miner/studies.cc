#include "miner/studies.h"

#include "chess/status.h"
#include "heuristics/study_game.h"
#include "miner/parallel.h"

namespace miner {

absl::StatusOr<std::vector<Game>> ComposeStudies(Prober& prober, Goal goal,
                                                 std::span<const Candidate> candidates,
                                                 Progress* progress) {
  std::vector<Game> games;
  games.reserve(candidates.size());
  for (const Candidate& candidate : candidates) games.emplace_back(candidate.position);
  const auto compose = [&](std::uint64_t i) -> absl::Status {
    const Candidate& candidate = candidates[i];
    Game& game = games[i];
    MINER_ASSIGN_OR_RETURN(game,
                           ComposeStudy(prober, goal, candidate.position, candidate.line.moves));
    for (const Move& cook : candidate.cooks) {
      const Game::Node node = game.AddMove(Game::kRoot, cook);
      if (cook != candidate.cooks.front()) game.notes(node).Add(Marker::kCook);
    }
    return absl::OkStatus();
  };
  MINER_RETURN_IF_ERROR(ForEachInParallel(games.size(), compose, progress, "writing out studies"));
  return games;
}

}  // namespace miner
