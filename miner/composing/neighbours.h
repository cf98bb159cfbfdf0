// The sound studies one small change away from a position: cures that keep its idea, and twins
// that have another solution.
#pragma once

#include <optional>
#include <vector>

#include "heuristics/moves/tolerance.h"
#include "heuristics/study/study_judgement.h"
#include "miner/composing/changes.h"
#include "miner/composing/opined_studies.h"
#include "miner/composing/reach.h"
#include "miner/mining/candidate.h"

namespace miner {

struct NeighboursRequest {
  Position position;                        // White to move.
  std::vector<Move> line = {};              // The intended solution. Without it, one is found.
  std::optional<Goal> goal = std::nullopt;  // Otherwise White's result; a draw if he loses.
  std::uint64_t budget = kDefaultExploringBudget;
  Tolerance tolerance = {};
  bool unlimited = false;  // Solves the position itself however long that takes.
};

struct NearbyStudy {
  Change change;
  Candidate study;
  int kept_moves = 0;  // White moves of the intended line that its own has, in the same order.
};

struct Neighbourhood {
  Position position;
  Goal goal = Goal::kWin;
  Rules rules = Rules::kCodex;
  Verdict verdict = Verdict::kUndecided;  // Of the position with the intended line.
  std::vector<Move> line = {};
  std::size_t examined = 0;
  // Both best first. The idea is kept by the key, or by over half of the intended line's White
  // moves. A bust without a line has no idea to keep, and all its cures are in the first list.
  std::vector<NearbyStudy> same_idea = {};
  std::vector<NearbyStudy> twins = {};
  std::vector<MissingTable> missing = {};
  std::vector<ChangedSetting> beyond_reach = {};  // What was not examined for want of those.
  bool by_bounds = false;  // Then none is missing, but a larger budget may examine more.
};

absl::StatusOr<Neighbourhood> FindNeighbours(Tablebase& tablebase, const NeighboursRequest& request,
                                             Progress* progress = nullptr);

// Without engines, this finds just the exact part. Of the changes, only those that leave the whole
// intended line playable are shown to the engine.
absl::StatusOr<PastTheTables<Neighbourhood>> FindNeighbours(Tablebase& tablebase,
                                                            EnginePool* engines,
                                                            const NeighboursRequest& request,
                                                            Progress* progress);

}  // namespace miner
