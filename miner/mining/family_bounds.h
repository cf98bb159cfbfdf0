// Solves a family by bounds: when to, and on what the budget goes.
#pragma once

#include <optional>
#include <string>

#include "miner/mining/mining.h"
#include "miner/mining/survey.h"
#include "solver/proofs/choice_of_source.h"
#include "solver/proofs/prover.h"

namespace miner {

// Nothing if the family is to be solved with all that lies below it; kNoLimit if bounds are merely
// the cheaper way to the same counts.
absl::StatusOr<std::optional<std::uint64_t>> BudgetForBounds(Tablebase& tablebase,
                                                             const FamilyTiles& tiles,
                                                             const MiningRequest& request);
// A second game is one in which White forgoes some moves.
absl::StatusOr<std::optional<std::uint64_t>> BudgetForBounds(Tablebase& tablebase,
                                                             const FamilyTiles& tiles,
                                                             Metric metric, Need need,
                                                             std::optional<std::uint64_t> budget,
                                                             bool has_second_game = false);

// Most of `use.budget` goes to the results, then some to the depths of the deepest wins.
absl::StatusOr<Survey> SurveyByBounds(Tablebase& tablebase, Prover& prover,
                                      const FamilyTiles& tiles, const MiningRequest& request,
                                      BoundsUse& use, Progress* progress);

// For a search by idea: the game without under-promotions, and then the open rivals of its lines.
[[nodiscard]] std::uint64_t BudgetForNeeds(const BoundsUse& use);
absl::Status AllowForHopes(Prover& prover, const MiningRequest& request, const BoundsUse& use);

// For an estimate: the fraction of the family that a budget will leave open, roughly; and the
// memory that bounds take in the place of the tables'.
[[nodiscard]] double GuessOpenShare(const Tablebase& tablebase, const FamilyTiles& tiles,
                                    const MiningRequest& request, std::uint64_t budget);
void FitToBounds(const Tablebase& tablebase, const FamilyTiles& tiles, Cost& cost);

// Gives a prover the rest, once the pool is chosen.
absl::Status AllowForCandidates(Prover& prover, const MiningRequest& request, const BoundsUse& use);

// Gives a prover a little more, for writing out a run that was solved by bounds. `report` takes in
// what is written.
void AllowForReport(Prover& prover, const MiningResult& result, const Purpose& report);

}  // namespace miner
