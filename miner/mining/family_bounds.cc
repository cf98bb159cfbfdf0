#include "miner/mining/family_bounds.h"

#include <cmath>
#include <mutex>

#include "miner/family/tile_queries.h"
#include "platform/status.h"
#include "solver/bounds/pass.h"
#include "solver/planning/cost_model.h"

namespace miner {
namespace {

// In hundredths of the budget. Each stage also gets what the one before has left.
constexpr std::uint64_t kPercentForResults = 80;
constexpr std::uint64_t kPercentWithDepths = 90;
constexpr std::uint64_t kPercentForReport = 5;
// A search by idea has more to prove once it has followed the play.
constexpr std::uint64_t kPercentForResultsOfIdea = 60;
constexpr std::uint64_t kPercentForResultsWithNeeds = 30;
constexpr std::uint64_t kPercentForNeeds = 25;
constexpr std::uint64_t kPercentForDepthsOfIdea = 8;
// Each look at the deepest wins shows some to be shallower, and others take their place.
constexpr int kLooksAtLeaders = 3;
constexpr std::uint64_t kPartsForOneCandidate = 8;

std::uint64_t Percent(std::uint64_t budget, std::uint64_t percent) {
  return budget == kNoLimit ? kNoLimit : budget / 100 * percent + budget % 100 * percent / 100;
}

std::uint64_t Rest(std::uint64_t share, std::uint64_t spent) {
  return share - std::min(share, spent);
}

bool SeeksWinsByIdea(const MiningRequest& request) {
  return request.idea.IsAsked() && request.goal == Goal::kWin;
}

std::uint64_t BudgetForResults(const MiningRequest& request, std::uint64_t budget) {
  if (!request.idea.needs.empty()) return Percent(budget, kPercentForResultsWithNeeds);
  return Percent(budget, request.idea.IsAsked() ? kPercentForResultsOfIdea : kPercentForResults);
}

Purpose PurposeOfPool(const MiningRequest& request) {
  const Purpose purpose = PurposeOf(request.family)
                              .With(request.goal, request.ranking, request.min_dtz, request.pool,
                                    ToleranceText(ToleranceOf(request)), request.keep_cooked,
                                    request.keep_unreachable, request.themes);
  const IdeaRequest& idea = request.idea;
  if (!idea.IsAsked()) return purpose;
  return purpose.With(idea.ends, idea.flip, idea.shift, idea.line, idea.needs, idea.echo,
                      request.max_moves, request.best_defence);
}

std::uint64_t PriceOfOwnPass(const Tablebase& tablebase, const FamilyTiles& tiles) {
  return tiles.slices().size() * PriceOfPass(tiles.slices().front(), tiles.colourings(),
                                             tablebase.rules(), tablebase.options().memory_bytes);
}

// With four pieces and a pawn, the usual one would not pay for the family's own tables.
std::uint64_t UsualBudget(const Tablebase& tablebase, const FamilyTiles& tiles,
                          bool has_second_game) {
  constexpr std::uint64_t kLeastPasses = 8;
  const std::uint64_t for_one_game =
      TileIndex::PieceCount(tiles.family().material) < kManyPieces
          ? kDefaultFamilyBudget
          : std::clamp(kLeastPasses * PriceOfOwnPass(tablebase, tiles), kDefaultFamilyBudget,
                       10 * kDefaultFamilyBudget);
  return has_second_game ? for_one_game / 2 * 3 : for_one_game;
}

// The positions of which the result, or the depth of the win, is not known.
absl::StatusOr<std::uint64_t> CountUnknown(const FamilyTiles& tiles, Oracle& oracle,
                                           Progress* progress) {
  MINER_ASSIGN_OR_RETURN(const Survey survey, Survey::Take(tiles, oracle, progress));
  return survey.counts().open() + survey.counts().WithoutDepth(Outcome::kWin);
}

// What a budget finds is the same in any store, unless the store knows far more than that.
absl::Status SeeAllIfRicher(Tablebase& tablebase, const FamilyTiles& tiles, Prover& own,
                            Progress* progress) {
  Prover all(tablebase);
  MINER_ASSIGN_OR_RETURN(const std::uint64_t with_all, CountUnknown(tiles, all, progress));
  MINER_ASSIGN_OR_RETURN(const std::uint64_t with_own, CountUnknown(tiles, own, progress));
  return 2 * with_all < with_own ? own.bounds().SeeAll() : absl::OkStatus();
}

// Doubts fall roughly as a power of the work.
std::optional<std::uint64_t> OpenAtDoubleBudget(std::span<const Spending> history,
                                                std::uint64_t open) {
  if (history.empty()) return std::nullopt;
  const auto latest = static_cast<double>(history.back().doubts);
  double work = 0;
  for (const Spending& round : history.first(history.size() - 1))
    work += static_cast<double>(round.tiles);
  double earlier_work = work;
  for (auto round = history.rbegin() + 1; round != history.rend(); ++round) {
    earlier_work -= static_cast<double>(round->tiles);
    if (earlier_work > work / 2 || earlier_work <= 0) continue;
    const double ratio =
        std::pow(latest / static_cast<double>(round->doubts), 1 / std::log2(work / earlier_work));
    return static_cast<std::uint64_t>(std::llround(static_cast<double>(open) * ratio));
  }
  return std::nullopt;
}

class FamilyRefiner {
 public:
  FamilyRefiner(Prover& prover, const FamilyTiles& tiles, const MiningRequest& request)
      : prover_(prover), bounds_(prover.bounds()), tiles_(tiles), request_(request) {}

  absl::StatusOr<Settlement> All(Metric metric, std::optional<int> most_rounds = std::nullopt) {
    return RefineFamily(bounds_, tiles_, {&to_move_, 1},
                        {.metric = metric,
                         .winner = winner_,
                         .task = "solving tables",
                         .most_rounds = most_rounds});
  }

  // The proved wins that may be so deep. Listed beforehand, since bounds are not read while
  // refined.
  absl::StatusOr<Settlement> DepthsFrom(Plies least, std::uint64_t most_tiles) {
    std::mutex mutex;
    std::vector<PlacedTile> leaders;
    MINER_RETURN_IF_ERROR(tiles_.Visit([&](const Board& men, const Tile& kings) {
      Tile wanted{};
      absl::Status status = bounds_.VisitTile(
          men, to_move_, Metric::kDtz, [&](const Knowledge& known, const Tile& part) {
            if (known.at_least == Outcome::kWin && !known.Exact(Metric::kDtz) &&
                known.most.value_or(least) >= least)
              wanted |= part;
          });
      const std::lock_guard lock(mutex);
      if ((wanted &= kings).Any()) leaders.push_back({wanted, men});
      return status;
    }));
    return RefineTiles(bounds_, leaders, {&to_move_, 1},
                       {Metric::kDtz, to_move_, "finding the deepest wins", most_tiles});
  }

  absl::Status Depths(bool all_results_are_known, Progress* progress) {
    // One round gives each slice its tables of depths, which tell where the deep wins may be.
    MINER_RETURN_IF_ERROR(All(Metric::kDtz, 1).status());
    for (int look = 0; look < kLooksAtLeaders && request_.goal == Goal::kWin; ++look) {
      MINER_ASSIGN_OR_RETURN(const Survey survey, Survey::Take(tiles_, prover_, progress));
      const Plies cut = request_.min_dtz
                            ? Plies(*request_.min_dtz)
                            : survey.CutOfContenders(request_.pool.value_or(kDefaultPool) << look);
      MINER_ASSIGN_OR_RETURN(const Settlement end, DepthsFrom(cut, bounds_.left() / 2));
      if (end == Settlement::kOverBudget || request_.min_dtz) break;
    }
    return all_results_are_known ? All(Metric::kDtz).status() : absl::OkStatus();
  }

 private:
  Prover& prover_;
  Bounds& bounds_;
  const FamilyTiles& tiles_;
  const MiningRequest& request_;
  Color to_move_ = request_.family.to_move;
  // The play to an idea in a win does not ask whether a failure draws or loses.
  std::optional<Color> winner_ = SeeksWinsByIdea(request_) ? std::optional(to_move_) : std::nullopt;
};

}  // namespace

absl::StatusOr<std::optional<std::uint64_t>> BudgetForBounds(Tablebase& tablebase,
                                                             const FamilyTiles& tiles,
                                                             const MiningRequest& request) {
  if (!request.budget && !request.family.material.HasPawns()) return std::nullopt;
  // Runs of only moves, and the play that leads to a theme, are followed through whole later
  // phases.
  const Need need = request.ranking == Ranking::kSolution || request.idea.IsAsked() ||
                            !request.themes.empty() || request.budget
                        ? Need::kLaterPhases
                        : Need::kOwnDepths;
  return BudgetForBounds(tablebase, tiles, Metric::kDtz, need, request.budget,
                         !request.idea.needs.empty());
}

absl::StatusOr<std::optional<std::uint64_t>> BudgetForBounds(Tablebase& tablebase,
                                                             const FamilyTiles& tiles,
                                                             Metric metric, Need need,
                                                             std::optional<std::uint64_t> budget,
                                                             bool has_second_game) {
  const std::optional<std::uint64_t> whole_tables;
  if (tiles.Empty()) return whole_tables;
  const Demand demand{tiles.slices(),
                      tiles.Estimate(tablebase, metric),
                      budget.value_or(kNoLimit),
                      need,
                      /*is_of_whole_slices=*/true,
                      !tiles.colourings().Includes(Colourings::All(tiles.family().material))};
  MINER_ASSIGN_OR_RETURN(const SourceChoice choice, ChooseSource(tablebase, demand));
  if (choice.source == Source::kProofs)
    return budget ? *budget : UsualBudget(tablebase, tiles, has_second_game);
  // Any other refusal is met again, and worded, when the tables are to be solved.
  if (RefusalOf(choice.obstacle).value_or(Refusal()).cause == Refusal::Cause::kOverBudget)
    return choice.obstacle;
  return choice.obstacle.ok() && choice.has_shortcut ? std::optional(kNoLimit) : whole_tables;
}

absl::StatusOr<Survey> SurveyByBounds(Tablebase& tablebase, Prover& prover,
                                      const FamilyTiles& tiles, const MiningRequest& request,
                                      BoundsUse& use, Progress* progress) {
  Bounds& bounds = prover.bounds();
  FamilyRefiner refiner(prover, tiles, request);
  Purpose family = PurposeOf(request.family);
  if (SeeksWinsByIdea(request)) family = family.With(request.goal);
  if (use.budget) {
    MINER_RETURN_IF_ERROR(bounds.BeginStage(family, BudgetForResults(request, *use.budget)));
  } else {
    bounds.ChargeTo(family, kNoLimit);
  }
  MINER_ASSIGN_OR_RETURN(const Settlement end,
                         refiner.All(use.budget ? Metric::kResult : Metric::kDtz));
  const std::vector<Spending> history = bounds.History();
  use.spent = bounds.spent();
  if (use.budget && (!request.idea.IsAsked() || request.min_dtz)) {
    MINER_RETURN_IF_ERROR(
        bounds.BeginStage(Purpose("depths").With(request.goal, request.min_dtz, request.pool),
                          Rest(Percent(*use.budget, kPercentWithDepths), use.spent)));
    MINER_RETURN_IF_ERROR(refiner.Depths(end != Settlement::kOverBudget, progress));
    use.spent += bounds.spent();
    if (!bounds.IsRepeated() && bounds.IsMissingOut())
      MINER_RETURN_IF_ERROR(SeeAllIfRicher(tablebase, tiles, prover, progress));
  } else if (use.budget && SeeksWinsByIdea(request)) {
    // Only its depth tells a time-waster.
    MINER_RETURN_IF_ERROR(
        bounds.BeginStage(Purpose("depths"), Percent(*use.budget, kPercentForDepthsOfIdea)));
    MINER_RETURN_IF_ERROR(refiner.All(Metric::kDtz, 1).status());
    use.spent += bounds.spent();
  }
  MINER_ASSIGN_OR_RETURN(Survey survey, Survey::Take(tiles, prover, progress));
  const std::uint64_t open = survey.counts().open();
  use.is_beyond_solver = open > 0 && end == Settlement::kBeyondSolver;
  if (open > 0 && !use.is_beyond_solver && !SeeksWinsByIdea(request))
    use.open_at_double_budget = OpenAtDoubleBudget(history, open);
  return survey;
}

std::uint64_t BudgetForNeeds(const BoundsUse& use) {
  return Percent(use.budget.value_or(kNoLimit), kPercentForNeeds);
}

absl::Status AllowForHopes(Prover& prover, const MiningRequest& request, const BoundsUse& use) {
  return prover.bounds().BeginStage(PurposeOfPool(request),
                                    Rest(use.budget.value_or(kNoLimit), use.spent) / 2);
}

// What counts is how many passes over the family's own slices the budget pays for. The curve is
// fitted to the families of docs/performance.md.
double GuessOpenShare(const Tablebase& tablebase, const FamilyTiles& tiles,
                      const MiningRequest& request, std::uint64_t budget) {
  constexpr double kPassesThatLeaveHalf = 70;
  constexpr double kPassesThatLeaveHalfOfLarge = 1.5;  // Less lies below, for their size.
  const Slice& slice = tiles.slices().front();
  const std::uint64_t pass = PriceOfOwnPass(tablebase, tiles);
  const double passes =
      static_cast<double>(BudgetForResults(request, budget)) / static_cast<double>(pass);
  return 1 / (1 + std::pow(passes / (IsLarge(slice) ? kPassesThatLeaveHalfOfLarge
                                                    : kPassesThatLeaveHalf),
                           2));
}

void FitToBounds(const Tablebase& tablebase, const FamilyTiles& tiles, Cost& cost) {
  const Slice& slice = tiles.slices().front();
  const Rules rules = tablebase.rules();
  cost.least_memory_bytes = LeastMemoryForPass(slice, Metric::kDtz, rules);
  cost.memory_bytes = cost.least_memory_bytes;
  for (const Colourings part : tiles.colourings().Parts(slice.material))
    cost.memory_bytes =
        std::max(cost.memory_bytes,
                 kBaseMemoryBytes + FootprintOfPass(slice, part, Metric::kDtz, rules).PlaneBytes());
  cost.scratch_bytes = 0;
}

absl::Status AllowForCandidates(Prover& prover, const MiningRequest& request,
                                const BoundsUse& use) {
  prover.AllowOnePartIn(kPartsForOneCandidate);
  const Purpose purpose = PurposeOfPool(request);
  if (use.budget) return prover.bounds().BeginStage(purpose, Rest(*use.budget, use.spent));
  prover.bounds().ChargeTo(purpose, kNoLimit);
  return absl::OkStatus();
}

void AllowForReport(Prover& prover, const MiningResult& result, const Purpose& report) {
  const std::uint64_t budget = result.bounds.value().budget.value_or(kNoLimit);
  prover.bounds().ChargeTo(report, Percent(budget, kPercentForReport));
  prover.AllowOnePartIn(kPartsForOneCandidate);
}

}  // namespace miner
