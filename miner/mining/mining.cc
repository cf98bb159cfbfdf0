#include "miner/mining/mining.h"

#include <algorithm>
#include <iterator>

#include "miner/ideas/hopes.h"
#include "miner/ideas/idea.h"
#include "miner/ideas/idea_pool.h"
#include "miner/mining/examination.h"
#include "miner/mining/family_bounds.h"
#include "miner/mining/pool.h"
#include "platform/status.h"
#include "platform/threads/threads.h"
#include "solver/planning/cost_model.h"
#include "solver/proofs/proved_so_far.h"
#include "solver/values/refusal.h"

namespace miner {
namespace {

// Solving for less time than this needs no early result.
constexpr double kPatienceSeconds = 3;
constexpr std::uint64_t kLeastRatioWithBounds = 16;

absl::StatusOr<MiningResult> MineTiles(Tablebase& tablebase, const FamilyTiles& tiles,
                                       const MiningRequest& request, const MiningContext& context) {
  const bool is_by_idea = request.idea.IsAsked();
  if (is_by_idea) MINER_RETURN_IF_ERROR(SolveAheadOfPlay(tiles, tablebase, request));
  MINER_RETURN_IF_ERROR(tiles.Solve(tablebase, Metric::kDtz));
  MINER_ASSIGN_OR_RETURN(const Survey survey, Survey::Take(tiles, tablebase, context.progress));
  PlaySource source{tablebase};
  MINER_ASSIGN_OR_RETURN(Pool pool, is_by_idea
                                        ? ChooseIdeaPool(tiles, source, request, context)
                                        : ChoosePool(tiles, survey, tablebase, request, context));
  if (!is_by_idea) MINER_RETURN_IF_ERROR(AddToPool(tiles, source, request, context, pool));
  return ExaminePool(tablebase, survey, pool, request, /*is_budgeted=*/false, context.progress);
}

// So that the leaders are the first to draw on the budget. Runs of only moves come best first.
absl::Status PutDeepestFirst(Oracle& oracle, std::vector<Position>& positions) {
  absl::flat_hash_map<Position, Plies> depths;
  for (const Position& position : positions) {
    MINER_ASSIGN_OR_RETURN(const Knowledge known, oracle.Look(position, Metric::kDtz));
    depths[position] = known.fewest;
  }
  std::stable_sort(positions.begin(), positions.end(),
                   [&](const Position& a, const Position& b) { return depths[a] > depths[b]; });
  return absl::OkStatus();
}

// Play is followed on the bounds as they stand, and then what is open along its lines is settled.
absl::Status DrawByPlay(Tablebase& tablebase, Prover& prover, const FamilyTiles& tiles,
                        const MiningRequest& request, MiningContext context, BoundsUse& use,
                        Pool& pool) {
  // The rest holds the bounds.
  context.memory_bytes = context.memory_bytes / 4 * 3;
  ProvedSoFar proved(prover);
  PlaySource source{tablebase, &proved, BudgetForNeeds(use)};
  if (request.idea.IsAsked()) {
    MINER_ASSIGN_OR_RETURN(pool, ChooseIdeaPool(tiles, source, request, context));
  } else {
    MINER_RETURN_IF_ERROR(AddToPool(tiles, source, request, context, pool));
  }
  use.unseen_play = pool.unseen_play;
  use.spent += source.spent_on_needs;
  MINER_RETURN_IF_ERROR(AllowForHopes(prover, request, use));
  MINER_RETURN_IF_ERROR(SettleHopes(prover, request.goal, pool));
  use.spent += prover.spent();
  return absl::OkStatus();
}

absl::StatusOr<MiningResult> MineByBounds(Tablebase& tablebase, const FamilyTiles& tiles,
                                          const MiningRequest& request, std::uint64_t budget,
                                          const MiningContext& context,
                                          bool may_begin_again = true) {
  Prover prover(tablebase);
  BoundsUse use;
  if (budget != kNoLimit) use.budget = budget;
  MINER_ASSIGN_OR_RETURN(const Survey survey,
                         SurveyByBounds(tablebase, prover, tiles, request, use, context.progress));
  Pool pool;
  if (!request.idea.IsAsked()) {
    MINER_ASSIGN_OR_RETURN(pool, ChoosePool(tiles, survey, prover, request, context));
  }
  if (request.idea.IsAsked() || !request.themes.empty())
    MINER_RETURN_IF_ERROR(DrawByPlay(tablebase, prover, tiles, request, context, use, pool));
  const bool is_by_depth = request.ranking != Ranking::kSolution;
  if (is_by_depth) MINER_RETURN_IF_ERROR(PutDeepestFirst(prover, pool.positions));
  MINER_RETURN_IF_ERROR(AllowForCandidates(prover, request, use));
  const auto examine = [&] {
    return ExaminePool(prover, survey, pool, request, use.budget.has_value(), context.progress);
  };
  MINER_ASSIGN_OR_RETURN(MiningResult result, examine());
  if (use.budget && !prover.bounds().IsRepeated() && prover.bounds().spent() > 0) {
    // The first candidates gain from what was proved for the last.
    MINER_RETURN_IF_ERROR(prover.bounds().EndStage());
    MINER_ASSIGN_OR_RETURN(result, examine());
  }
  use.spent += prover.bounds().spent();
  use.contenders =
      request.goal == Goal::kDraw
          ? survey.possible_draws()
          : survey.CountContendersFrom(Plies(is_by_depth ? pool.cut.min_dtz.value_or(0) : 0));
  result.bounds = use;
  if (result.matches)
    result.matches = std::max<std::uint64_t>(*result.matches, result.candidates.size());
  MINER_RETURN_IF_ERROR(prover.bounds().Save());
  // The loss may have shown only after the stage that would have made it good.
  if (may_begin_again && prover.bounds().HasLostFiles())
    return MineByBounds(tablebase, tiles, request, budget, context, /*may_begin_again=*/false);
  return result;
}

// Pawn takes pawn makes passed pawns, and so opens many more endings.
bool PawnsCannotMeet(const Slice& slice) {
  const unsigned white = FilesOf(slice.pawns[Color::kWhite]);
  return ((white << 1 | white >> 1) & FilesOf(slice.pawns[Color::kBlack])) == 0;
}

absl::Status MineCheapPartFirst(Tablebase& tablebase, const FamilyTiles& tiles,
                                const MiningRequest& request, bool by_bounds,
                                const MiningContext& context) {
  std::vector<Slice> slices;
  std::copy_if(tiles.slices().begin(), tiles.slices().end(), std::back_inserter(slices),
               PawnsCannotMeet);
  if (slices.empty() || slices.size() == tiles.slices().size()) return absl::OkStatus();
  MINER_ASSIGN_OR_RETURN(const Cost whole, tiles.Estimate(tablebase, Metric::kDtz));
  // What does not fit is left for Solve to refuse, before any work.
  if (whole.seconds < kPatienceSeconds || whole.memory_bytes > context.memory_bytes) {
    return absl::OkStatus();
  }
  const FamilyTiles cheap = tiles.Part(std::move(slices));
  MINER_ASSIGN_OR_RETURN(const Cost part, cheap.Estimate(tablebase, Metric::kDtz));
  // Bounds take but a part of the whole.
  if (part.tiles_to_solve > whole.tiles_to_solve / (by_bounds ? kLeastRatioWithBounds : 4))
    return absl::OkStatus();
  MINER_ASSIGN_OR_RETURN(const MiningResult early, MineTiles(tablebase, cheap, request, context));
  context.early_result(early);
  return absl::OkStatus();
}

// Measured on families of four to six men. Without pawns a won phase is long, and each of its moves
// has many time-wasters to weigh.
double RankingThreadSeconds(const MiningRequest& request, std::uint64_t positions) {
  double per_position = 5e-9;
  double per_candidate = 2e-4;
  if (request.ranking == Ranking::kSolution) {
    per_position = 5e-8;
    const bool is_long = request.goal == Goal::kWin && !request.family.material.HasPawns();
    per_candidate = is_long ? 5e-3 : 1e-3;
  }
  const std::uint64_t pool = std::min(PoolSizeOf(request), positions);
  return per_position * static_cast<double>(positions) + per_candidate * static_cast<double>(pool);
}

}  // namespace

absl::Status CheckMiningRequest(const MiningRequest& request) {
  if (request.goal != Goal::kWin && request.ranking != Ranking::kSolution) {
    return absl::InvalidArgumentError(std::string("⟨rank⟩ ") + RankingName(request.ranking) +
                                      " contradicts ⟨goal⟩ draw: draws are ranked by solution");
  }
  if (request.goal != Goal::kWin && request.min_dtz) {
    return absl::InvalidArgumentError("⟨min_dtz⟩ contradicts ⟨goal⟩ draw: a draw has no DTZ");
  }

  MINER_RETURN_IF_ERROR(ParseIdea(request.idea, request.goal, request.family.to_move).status());
  return CheckFamily(request.family);
}

absl::StatusOr<MiningResult> MineFamily(Tablebase& tablebase, const MiningRequest& request,
                                        const MiningContext& context) {
  MINER_RETURN_IF_ERROR(CheckMiningRequest(request));
  if (!request.idea.needs.empty() && tablebase.rules() != Rules::kCodex)
    return absl::InvalidArgumentError(
        "⟨needs⟩ compares the Codex with queen-only; leave out ⟨rules⟩");
  MINER_ASSIGN_OR_RETURN(const FamilyTiles tiles, FamilyTiles::Of(request.family));
  MINER_ASSIGN_OR_RETURN(const std::optional<std::uint64_t> budget,
                         BudgetForBounds(tablebase, tiles, request));
  if (context.early_result && budget.value_or(kNoLimit) == kNoLimit) {
    MINER_RETURN_IF_ERROR(
        MineCheapPartFirst(tablebase, tiles, request, budget.has_value(), context));
  }
  if (budget) return MineByBounds(tablebase, tiles, request, *budget, context);
  return MineTiles(tablebase, tiles, request, context);
}

absl::StatusOr<FamilyEstimate> EstimateFamily(Tablebase& tablebase, const Family& family,
                                              std::uint64_t memory_bytes) {
  MINER_ASSIGN_OR_RETURN(const FamilyTiles tiles, FamilyTiles::Of(family));
  MINER_ASSIGN_OR_RETURN(const Cost cost, tiles.Estimate(tablebase, Metric::kDtz));
  return FamilyEstimate{family, tiles.CountPositions(), cost, memory_bytes};
}

absl::StatusOr<FamilyEstimate> EstimateMining(Tablebase& tablebase, const MiningRequest& request,
                                              std::uint64_t memory_bytes) {
  MINER_ASSIGN_OR_RETURN(const FamilyTiles tiles, FamilyTiles::Of(request.family));
  MINER_ASSIGN_OR_RETURN(const std::optional<std::uint64_t> budget,
                         BudgetForBounds(tablebase, tiles, request));
  FamilyEstimate estimate{.family = request.family,
                          .positions = tiles.CountPositions(),
                          .memory_allowed = memory_bytes,
                          .by_bounds = budget.has_value()};
  if (budget.value_or(kNoLimit) == kNoLimit) {
    MINER_ASSIGN_OR_RETURN(estimate.cost, tiles.Estimate(tablebase, Metric::kDtz));
  } else {
    estimate.cost = CostOfBudget(tiles.slices(), *budget);
    estimate.open_share = GuessOpenShare(tablebase, tiles, request, *budget);
  }
  if (budget) FitToBounds(tablebase, tiles, estimate.cost);
  estimate.ranking_seconds =
      RankingThreadSeconds(request, estimate.positions) / static_cast<double>(ThreadCount());
  return estimate;
}

}  // namespace miner
