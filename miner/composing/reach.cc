#include "miner/composing/reach.h"

#include <algorithm>
#include <set>
#include <tuple>

#include "absl/strings/str_cat.h"
#include "chess/notation/fen.h"
#include "platform/status.h"
#include "solver/bounds/proved_play.h"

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
                                    std::string_view search, std::uint64_t budget,
                                    std::uint64_t most_own_tiles) {
  const std::vector<Slice> own = {Slice::Of(position.board())};
  const absl::Status solved = SolveWithin(tablebase, own[0], Metric::kDtz, most_own_tiles);
  if (IsOutOfReach(solved)) {
    return ByBounds(tablebase, position, search, budget,
                    most_own_tiles == kNoLimit ? kNoLimit : kDefaultSolvingBudget,
                    Reworded(solved, absl::StrCat(own[0].material.Name(),
                                                  " is out of reach: ", solved.message())));
  }
  MINER_RETURN_IF_ERROR(solved);
  MINER_ASSIGN_OR_RETURN(const Cost cost, tablebase.Estimate(own, Metric::kDtz));
  Reach reach(tablebase, own[0], cost.tiles, budget);
  MINER_RETURN_IF_ERROR(reach.budget_.Admit(own).status());
  return reach;
}

absl::StatusOr<Reach> Reach::ByBounds(Tablebase& tablebase, const Position& position,
                                      std::string_view search, std::uint64_t budget,
                                      std::uint64_t own_budget, const absl::Status& refusal) {
  if (!HasBounds(tablebase.rules())) return refusal;
  Reach reach(tablebase, Slice::Of(position.board()), 0, budget);
  BoundedProber& prober = *(reach.bounds_ = std::make_unique<BoundedProber>(tablebase));
  prober.bounds().ChargeTo(ToFen(position), own_budget);
  MINER_ASSIGN_OR_RETURN(const ProvedPosition proved, ProveInFull(prober, position));
  if (!proved.enclosure.outcome()) return refusal;
  const std::uint64_t unspent = std::min(prober.bounds().left(), kBeyondSolver / 4);
  prober.bounds().ChargeTo(absl::StrCat(std::string(search), " ", ToFen(position)),
                           unspent + std::min(budget, kBeyondSolver / 2));
  prober.AllowOnePartIn(kPartsForOneQuestion);
  return reach;
}

absl::StatusOr<std::vector<bool>> Reach::ExtendBounds(std::span<const Position> positions) {
  bounds_->AllowOnePartIn(2);
  MINER_RETURN_IF_ERROR(
      bounds_->Prove(positions, std::nullopt, Metric::kResult, "proving results").status());
  bounds_->AllowOnePartIn(kPartsForOneQuestion);
  std::vector<bool> in_reach;
  for (const Position& position : positions) {
    MINER_ASSIGN_OR_RETURN(const Enclosure known, bounds_->Enclose(position, Metric::kResult));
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
  if (bounds_) return ExtendBounds(positions);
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

std::string SearchName(std::span<const Move> line, std::optional<Goal> goal,
                       const Tolerance& tolerance) {
  std::string name = absl::StrCat(goal ? GoalName(*goal) : "any", " ", ToleranceText(tolerance));
  for (const Move& move : line) {
    absl::StrAppend(&name, " ", move.from.Name(), move.to.Name(),
                    static_cast<int>(move.promotion.value_or(Role::kPawn)));
  }
  return name;
}

absl::StatusOr<bool> HasResult(Prober& prober, Goal goal, const Position& position) {
  MINER_ASSIGN_OR_RETURN(const Value value, prober.Probe(position, Metric::kResult));
  const Outcome outcome = ForWhite(position, value.outcome);
  return Achieves(goal, outcome, prober.rules()) &&
         (goal == Goal::kWin || outcome != Outcome::kWin);
}

absl::StatusOr<Goal> GoalAt(Prober& prober, const Position& position, std::optional<Goal> wanted) {
  for (const Goal goal : {Goal::kWin, Goal::kDraw}) {
    MINER_ASSIGN_OR_RETURN(const bool has_it, HasResult(prober, goal, position));
    if (!has_it) continue;
    if (wanted.value_or(goal) == goal) return goal;
    return absl::InvalidArgumentError(absl::StrCat("the goal is a ", GoalName(*wanted),
                                                   ", but the position is a ", GoalName(goal)));
  }
  return absl::InvalidArgumentError("White loses this position, so it is no win or draw study");
}

}  // namespace miner
