#include "miner/reach.h"

#include <algorithm>
#include <limits>
#include <set>
#include <tuple>

#include "absl/strings/str_cat.h"
#include "chess/status.h"

namespace miner {
namespace {

constexpr std::uint64_t kEndlessTiles = std::numeric_limits<std::uint64_t>::max() / 2;

}  // namespace

Reach::Reach(Tablebase& tablebase, std::uint64_t own_tiles, std::uint64_t budget)
    : tablebase_(tablebase),
      own_tiles_(own_tiles),
      budget_(tablebase, own_tiles + std::min(budget, kEndlessTiles)) {}

absl::StatusOr<Reach> Reach::Around(Tablebase& tablebase, const Position& position,
                                    std::uint64_t budget) {
  const std::vector<Slice> own = {Slice::Of(position.board())};
  const absl::Status solved = tablebase.Solve(own, Metric::kDtz);
  if (absl::IsResourceExhausted(solved)) {
    return absl::ResourceExhaustedError(
        absl::StrCat(own[0].material.Name(), " is out of reach: ", solved.message(),
                     ". Start from a later position of the study, with fewer men."));
  }
  MINER_RETURN_IF_ERROR(solved);
  MINER_ASSIGN_OR_RETURN(const Cost cost, tablebase.Estimate(own, Metric::kDtz));
  Reach reach(tablebase, cost.tiles, budget);
  MINER_RETURN_IF_ERROR(reach.budget_.Admit(own).status());
  return reach;
}

absl::StatusOr<bool> Reach::Add(const std::vector<Slice>& slices, std::uint64_t positions) {
  MINER_ASSIGN_OR_RETURN(const std::optional<std::uint64_t> known_price, budget_.Price(slices));
  const std::uint64_t price = known_price.value_or(0);
  if (known_price && price <= budget_.limit()) {
    const absl::Status solved = tablebase_.Solve(slices, Metric::kDtz);
    if (solved.ok()) return budget_.Admit(slices);
    if (!absl::IsResourceExhausted(solved)) return solved;
  }
  MissingTable& missing = missing_[slices.front().material];
  missing.material = slices.front().material;
  missing.positions += positions;
  if (price > budget_.limit()) {
    missing.budget = std::max(missing.budget.value_or(0), price - own_tiles_);
  }
  return false;
}

absl::StatusOr<std::vector<bool>> Reach::Extend(std::span<const Position> positions) {
  std::map<Material, std::set<Slice>> slices;
  std::map<Material, std::uint64_t> counts;
  for (const Position& position : positions) {
    const Slice slice = Slice::Of(position.board());
    slices[slice.material].insert(slice);
    ++counts[slice.material];
  }
  std::vector<std::tuple<int, std::uint64_t, std::vector<Slice>>> queue;
  for (const auto& [material, members] : slices) {
    std::vector<Slice> list(members.begin(), members.end());
    MINER_ASSIGN_OR_RETURN(const std::optional<std::uint64_t> price, budget_.Price(list));
    queue.emplace_back(material.MenCount(), price.value_or(kEndlessTiles), std::move(list));
  }
  std::sort(queue.begin(), queue.end());

  std::map<Material, bool> added;
  for (const auto& [men, price, list] : queue) {
    const Material& material = list.front().material;
    MINER_ASSIGN_OR_RETURN(added[material], Add(list, counts[material]));
  }
  std::vector<bool> in_reach;
  for (const Position& position : positions)
    in_reach.push_back(added[Material::Of(position.board())]);
  return in_reach;
}

std::vector<MissingTable> Reach::Missing() const {
  std::vector<MissingTable> tables;
  tables.reserve(missing_.size());
  for (const auto& [material, table] : missing_) tables.push_back(table);
  std::stable_sort(tables.begin(), tables.end(), [](const MissingTable& a, const MissingTable& b) {
    return a.budget.value_or(kEndlessTiles) < b.budget.value_or(kEndlessTiles);
  });
  return tables;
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
