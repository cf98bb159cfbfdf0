// Candidates as games that read like published studies.
#pragma once

#include <span>
#include <vector>

#include "chess/play/game.h"
#include "miner/mining/candidate.h"
#include "solver/work/progress.h"

namespace miner {

// Shows each first move of a cooked candidate.
void AddCooks(const Candidate& candidate, Game& study);

absl::StatusOr<Game> CandidateStudy(Oracle& oracle, Goal goal, const Candidate& candidate);

// One game for each candidate, in order, with no tags. A cooked one shows its first moves.
absl::StatusOr<std::vector<Game>> ComposeStudies(Oracle& oracle, Goal goal,
                                                 std::span<const Candidate> candidates,
                                                 Progress* progress = nullptr);

}  // namespace miner
