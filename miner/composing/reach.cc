#include "miner/composing/reach.h"

#include <algorithm>
#include <set>
#include <tuple>

#include "absl/strings/str_cat.h"
#include "platform/status.h"
#include "solver/probing/probed_position.h"
#include "solver/proofs/choice_of_source.h"

namespace miner {
namespace {

// The price of what no budget would bring into reach.
constexpr std::uint64_t kBeyondSolver = kNoLimit;
constexpr std::uint64_t kPartsForOneQuestion = 8;

}  // namespace

Reach::Reach(Tablebase& tablebase, const Slice& own, std::uint64_t own_tiles, std::uint64_t budget)
    : tablebase_(tablebase),
      own_material_(own.material),
      own_tiles_(own_tiles),
      budget_(tablebase, own_tiles + std::min(budget, kBeyondSolver / 2)),
      solved_({own}) {}

absl::StatusOr<Reach> Reach::Around(Tablebase& tablebase, const Position& position,
                                    const Purpose& search, std::uint64_t budget,
                                    std::uint64_t most_own_tiles) {
  const std::vector<Slice> own = {Slice::Of(position.board())};
  const Demand demand{own, tablebase.EstimateWithMoves(own[0], Metric::kDtz), most_own_tiles,
                      Need::kLaterPhases};
  MINER_ASSIGN_OR_RETURN(const SourceChoice choice, ChooseSource(tablebase, demand));
  if (!choice.obstacle.ok()) {
    absl::Status refusal = Reworded(
        choice.obstacle,
        absl::StrCat(own[0].material.Name(), " is out of reach: ", choice.obstacle.message()));
    if (choice.source != Source::kProofs) return refusal;
    return ByProofs(tablebase, position, search, budget,
                    most_own_tiles == kNoLimit ? kNoLimit : kDefaultSolvingBudget, refusal);
  }
  MINER_RETURN_IF_ERROR(tablebase.Solve(own, Metric::kDtz));
  MINER_ASSIGN_OR_RETURN(const Cost cost, tablebase.Estimate(own, Metric::kDtz));
  Reach reach(tablebase, own[0], cost.tiles, budget);
  MINER_RETURN_IF_ERROR(reach.budget_.Admit(own).status());
  return reach;
}

absl::StatusOr<Reach> Reach::ByProofs(Tablebase& tablebase, const Position& position,
                                      const Purpose& search, std::uint64_t budget,
                                      std::uint64_t own_budget, const absl::Status& refusal) {
  Reach reach(tablebase, Slice::Of(position.board()), 0, budget);
  Prover& prover = *(reach.prover_ = std::make_unique<Prover>(tablebase));
  prover.ChargeTo(Purpose("position").With(position), own_budget);
  MINER_ASSIGN_OR_RETURN(const ProbedPosition proved, ProveInFull(prover, position));
  if (!proved.evaluation.known.outcome()) return refusal;
  const std::uint64_t unspent =
      std::min(own_budget - std::min(own_budget, prover.spent()), kBeyondSolver / 4);
  prover.ChargeTo(search.With(position), unspent + std::min(budget, kBeyondSolver / 2));
  prover.AllowOnePartIn(kPartsForOneQuestion);
  return reach;
}

absl::StatusOr<std::vector<bool>> Reach::ExtendProofs(std::span<const Position> positions) {
  MINER_RETURN_IF_ERROR(
      prover_->Settle(positions, {.parts = 2, .task = "proving results"}).status());
  std::vector<bool> in_reach;
  for (const Position& position : positions) {
    MINER_ASSIGN_OR_RETURN(const Knowledge known, prover_->Look(position, Metric::kResult));
    in_reach.push_back(known.outcome().has_value());
  }
  return in_reach;
}

absl::StatusOr<std::uint64_t> Reach::PriceOf(std::span<const Slice> slices) {
  MINER_ASSIGN_OR_RETURN(const std::optional<std::uint64_t> price, budget_.Price(slices));
  return price.value_or(kBeyondSolver);
}

absl::StatusOr<std::vector<Slice>> Reach::AdmitCheapest(std::span<const Slice> slices) {
  std::vector<std::pair<std::uint64_t, Slice>> priced;
  for (const Slice& slice : slices) {
    MINER_ASSIGN_OR_RETURN(const std::uint64_t price, PriceOf({&slice, 1}));
    priced.emplace_back(price, slice);
  }
  std::sort(priced.begin(), priced.end());
  std::vector<Slice> admitted;
  for (const auto& entry : priced) {
    MINER_ASSIGN_OR_RETURN(const bool fits, budget_.Admit({&entry.second, 1}));
    if (!fits) break;
    admitted.push_back(entry.second);
  }
  return admitted;
}

absl::Status Reach::Add(const std::vector<Slice>& slices) {
  const Material& material = slices.front().material;
  const absl::Status required = budget_.Require(slices);
  if (!required.ok() && !IsOutOfReach(required)) return required;
  std::vector<Slice> admitted;
  if (required.ok()) {
    admitted = slices;
  } else if (material == own_material_) {
    MINER_ASSIGN_OR_RETURN(admitted, AdmitCheapest(slices));
  }
  if (const std::optional<Refusal> refusal = RefusalOf(required);
      refusal && refusal->cause == Refusal::Cause::kOverBudget) {
    wanted_[material] = std::max(wanted_[material], refusal->needed - own_tiles_);
  }
  const absl::Status solved = tablebase_.Solve(admitted, Metric::kDtz);
  if (solved.ok()) solved_.insert(admitted.begin(), admitted.end());
  return IsOutOfReach(solved) ? absl::OkStatus() : solved;
}

absl::StatusOr<std::vector<bool>> Reach::Extend(std::span<const Position> positions) {
  if (prover_) return ExtendProofs(positions);
  std::map<Material, std::set<Slice>> slices;
  for (const Position& position : positions) {
    const Slice slice = Slice::Of(position.board());
    if (!solved_.contains(slice)) slices[slice.material].insert(slice);
  }
  std::vector<std::tuple<bool, std::uint64_t, std::vector<Slice>>> queue;
  for (const auto& entry : slices) {
    std::vector<Slice> list(entry.second.begin(), entry.second.end());
    MINER_ASSIGN_OR_RETURN(const std::uint64_t price, PriceOf(list));
    queue.emplace_back(entry.first != own_material_, price, std::move(list));
  }
  std::sort(queue.begin(), queue.end());
  for (const auto& entry : queue) MINER_RETURN_IF_ERROR(Add(std::get<2>(entry)));

  std::vector<bool> in_reach;
  for (const Position& position : positions) {
    const Slice slice = Slice::Of(position.board());
    in_reach.push_back(solved_.contains(slice));
    if (!in_reach.back()) ++skipped_[slice.material];
  }
  return in_reach;
}

std::vector<MissingTable> Reach::Missing() const {
  std::vector<MissingTable> tables;
  for (const auto& [material, positions] : skipped_) {
    tables.push_back({material, positions});
    if (wanted_.contains(material)) tables.back().budget = wanted_.at(material);
  }
  std::stable_sort(tables.begin(), tables.end(), [](const MissingTable& a, const MissingTable& b) {
    return a.budget.value_or(kBeyondSolver) < b.budget.value_or(kBeyondSolver);
  });
  return tables;
}

absl::StatusOr<bool> HasResult(Oracle& oracle, Goal goal, const Position& position) {
  MINER_ASSIGN_OR_RETURN(const Value value, oracle.Probe(position, Metric::kResult));
  const Outcome outcome = ForWhite(position, value.outcome);
  return Achieves(goal, outcome, oracle.rules()) &&
         (goal == Goal::kWin || outcome != Outcome::kWin);
}

absl::StatusOr<Goal> GoalAt(Oracle& oracle, const Position& position, std::optional<Goal> wanted) {
  for (const Goal goal : {Goal::kWin, Goal::kDraw}) {
    MINER_ASSIGN_OR_RETURN(const bool has_it, HasResult(oracle, goal, position));
    if (!has_it) continue;
    if (wanted.value_or(goal) == goal) return goal;
    return absl::InvalidArgumentError(absl::StrCat("the goal is a ", GoalName(*wanted),
                                                   ", but the position is a ", GoalName(goal)));
  }
  return absl::InvalidArgumentError("White loses this position, so it is no win or draw study");
}

}  // namespace miner
