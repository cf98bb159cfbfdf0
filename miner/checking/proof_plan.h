// Which studies get a proof once they have an engine's opinion, in what order, and on what budgets.
#pragma once

#include <vector>

#include "miner/checking/study_checker.h"

namespace miner {

struct ProofAttempt {
  CheckEffort effort;
  double seconds = 0;  // Roughly, with all threads.
};

struct ProofPlan {
  std::vector<ProofAttempt> attempts = {};  // Each goes on from the one before.
  double hardness = 0;                      // Only orders the studies.
};

// Solves nothing. `tries_all` is for a user who has named a budget, or has no engine.
absl::StatusOr<ProofPlan> PlanProofs(Tablebase& tablebase, const Position& start,
                                     const CheckRequest& request, bool tries_all);

// Whether a further attempt may yet close a study that has had so many.
[[nodiscard]] bool IsWorthAnotherAttempt(const StudyJudgement& judgement, std::size_t attempts);

}  // namespace miner
