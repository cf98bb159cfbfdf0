#include "miner/checking/proof_plan.h"

#include <cmath>

#include "platform/status.h"
#include "solver/bounds/pass.h"
#include "solver/planning/cost_model.h"
#include "solver/proofs/prover.h"
#include "solver/values/refusal.h"

namespace miner {
namespace {

constexpr std::uint64_t kGrowthOfBudget = 4;
constexpr std::uint64_t kLargestThoroughBudget = 16 * kDefaultSolvingBudget;
constexpr std::uint64_t kLeastPassesForProof = 4;  // Over the study's own slice.

// Of published studies with these men, the default budget closes most; of others, hardly any.
bool IsLikelyToClose(const Material& material) {
  constexpr std::array kMostMenByPieces = {12, 9, 7, 6, 6};
  const auto pieces = static_cast<std::size_t>(TileIndex::PieceCount(material));
  return pieces < kMostMenByPieces.size() && material.MenCount() <= kMostMenByPieces[pieces];
}

}  // namespace

absl::StatusOr<ProofPlan> PlanProofs(Tablebase& tablebase, const Position& start,
                                     const CheckRequest& request, bool tries_all) {
  const Slice slice = Slice::Of(start.board());
  const absl::StatusOr<std::uint64_t> price = tablebase.Price({&slice, 1});
  MINER_RETURN_IF_ERROR(UnlessOutOfReach(price.status()));
  const std::uint64_t proof_tiles = request.uses_bounds ? request.budget : 0;
  const TableEffort tables = tries_all ? TableEffort::kAll : TableEffort::kFewerThanManyPieces;
  if (price.ok() && *price <= request.budget) {
    MINER_ASSIGN_OR_RETURN(const Cost cost, tablebase.Estimate({&slice, 1}, Metric::kDtz));
    return ProofPlan{{{{TableEffort::kAll, proof_tiles, proof_tiles}, cost.seconds}},
                     static_cast<double>(cost.Work())};
  }
  const bool has_bounds =
      CanPass(slice, Metric::kResult, tablebase.rules(), tablebase.options().memory_bytes);
  const std::uint64_t pass = has_bounds
                                 ? PriceOfPass(slice, Colourings::Of(start.board()),
                                               tablebase.rules(), tablebase.options().memory_bytes)
                                 : kMostTilesUnasked;
  ProofPlan plan{.hardness =
                     static_cast<double>(pass) * std::pow(12.0, slice.material.Count(Role::kPawn))};
  const auto add = [&](TableEffort wanted, std::uint64_t bounds_tiles, std::uint64_t search_tiles) {
    plan.attempts.push_back({{wanted, bounds_tiles, search_tiles},
                             CostOfBudget({&slice, 1}, bounds_tiles + search_tiles).seconds});
  };
  if (request.thorough) {
    const std::uint64_t largest = tries_all && request.budget != kDefaultSolvingBudget
                                      ? request.budget
                                      : kLargestThoroughBudget;
    for (std::uint64_t tiles = std::min(largest, kDefaultSolvingBudget);;
         tiles = std::min(largest, tiles * kGrowthOfBudget)) {
      const bool allows_bounds = tiles >= kLeastPassesForProof * pass;
      if (allows_bounds || plan.attempts.size() < 2)
        add(TableEffort::kFewerThanManyPieces, allows_bounds ? tiles : 0, tiles);
      if (tiles == largest) return plan;
    }
  }
  if (tries_all || IsLikelyToClose(slice.material) ||
      tablebase.SourceOf(start) == Source::kSyzygy) {
    add(tables, proof_tiles, proof_tiles);
  } else if (proof_tiles > 0 && start.MenCount() <= kMostMenSearchedUnasked) {
    add(TableEffort::kQuick, 0, proof_tiles);
  }
  return plan;
}

// The more men, the less likely it is that a proof which has shown nothing yet will close.
bool IsWorthAnotherAttempt(const StudyJudgement& judgement, std::size_t attempts) {
  if (judgement.verdict != Verdict::kUndecided) return false;
  const int men = judgement.game.start().MenCount();
  return !judgement.enclosure.value_or(Knowledge()).IsBlank() ||
         men + static_cast<int>(attempts) <= kMostMenSearchedUnasked + 2;
}

}  // namespace miner
