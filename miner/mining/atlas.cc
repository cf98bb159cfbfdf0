#include "miner/mining/atlas.h"

#include <algorithm>
#include <map>
#include <set>

#include "absl/strings/str_cat.h"
#include "miner/mining/atlas_files.h"
#include "platform/status.h"
#include "solver/planning/cost_model.h"
#include "solver/planning/solving_budget.h"
#include "solver/store/store.h"
#include "solver/tables/shared_tables.h"
#include "solver/tiles/tile_index.h"

namespace miner {
namespace {

std::vector<Material> PromotionsOf(const Material& material) {
  std::vector<Material> promotions;
  for (const Color color : kColors) {
    if (material.Count(Piece{color, Role::kPawn}) == 0) continue;
    for (const Role role : kPieceRoles) {
      const Material after = material.Without({color, Role::kPawn}).With({color, role});
      promotions.push_back(after.BlackComesFirst() ? after.ColorsSwapped() : after);
    }
  }
  return promotions;
}

// Each follows closely on its promotions, so that those can soon be dropped.
void AddAfterPromotions(const Material& material, std::vector<Material>& order) {
  if (std::find(order.begin(), order.end(), material) != order.end()) return;
  for (const Material& promotion : PromotionsOf(material)) AddAfterPromotions(promotion, order);
  order.push_back(material);
}

// Whether captures and promotions can make `later` of `material`, with the colours as they are.
bool CanBecome(const Material& material, const Material& later) {
  return std::all_of(kColors.begin(), kColors.end(), [&](Color color) {
    int pawns_needed = later.Count(Piece{color, Role::kPawn});
    for (const Role role : kPieceRoles) {
      const Piece piece{color, role};
      pawns_needed += std::max(0, later.Count(piece) - material.Count(piece));
    }
    return pawns_needed <= material.Count(Piece{color, Role::kPawn});
  });
}

std::vector<Material> MaterialsInOrder(const AtlasScope& scope) {
  std::vector<Material> order = {Material()};
  for (const Family& family : FamiliesUpTo(scope.men)) {
    if (!family.material.BlackComesFirst() && family.material.HasPawns())
      AddAfterPromotions(family.material, order);
  }
  std::erase_if(order, [&](const Material& material) {
    return scope.only && !CanBecome(*scope.only, material) &&
           !CanBecome(*scope.only, material.ColorsSwapped());
  });
  return order;
}

absl::StatusOr<Plan> OwnPlan(Store& store, const Material& material, Metric metric,
                             const Progress* progress) {
  const auto is_done = [&](const SliceJob& job) {
    return job.slice.material != material || store.Has(job.slice, job.metric);
  };
  return MakePlan(SlicesOf(material), store.rules(), metric, is_done, progress);
}

void AddDrops(const AtlasFiles& files, std::vector<MaterialStep>& steps) {
  std::map<Material, std::size_t> last_use;
  for (std::size_t number = 0; number < steps.size(); ++number) {
    const MaterialStep& step = steps[number];
    if (step.material.MenCount() < kMostAtlasMen) continue;
    if (!step.plan.empty() || files.HasBorrowed(step.material)) last_use[step.material] = number;
    if (step.plan.empty() && !step.search) continue;
    for (const Material& promotion : PromotionsOf(step.material)) {
      if (last_use.contains(promotion)) last_use[promotion] = number;
    }
  }
  for (const auto& [material, number] : last_use) steps[number].drops.push_back(material);
}

// Tells the whole atlas's progress in the place of one material's.
class AtlasProgress final : public Progress {
 public:
  AtlasProgress(Progress* listener, double seconds) : listener_(listener), seconds_(seconds) {}

  void Advance(std::string_view /*task*/, double fraction) override {
    if (listener_ != nullptr)
      listener_->Advance("finding zugzwangs", (done_ + fraction * in_hand_) / seconds_);
  }
  void Warn(std::string_view message) override {
    if (listener_ != nullptr) listener_->Warn(message);
  }
  [[nodiscard]] bool IsStopped() const override {
    return listener_ != nullptr && listener_->IsStopped();
  }

  void Begin(double seconds) { done_ += std::exchange(in_hand_, seconds); }

 private:
  Progress* listener_;
  double seconds_;
  double done_ = 0;
  double in_hand_ = 0;
};

absl::Status TakeStep(TablebaseOptions tables, const MaterialStep& step, AtlasProgress& progress) {
  tables.progress = &progress;
  Tablebase tablebase(tables);
  if (!step.plan.empty()) {
    MINER_RETURN_IF_ERROR(BorrowTables(tables, step));
    progress.Begin(ThreadSeconds(step.plan, tables.rules));
    MINER_RETURN_IF_ERROR(tablebase.Solve(SlicesOf(step.material), step.plan[0][0].metric));
  }
  if (step.search) {
    progress.Begin(SearchSeconds(step.material));
    MINER_RETURN_IF_ERROR(SearchMaterial(tablebase, step.material, *step.search));
  }
  for (const Material& material : step.drops) {
    progress.Begin(0);
    MINER_RETURN_IF_ERROR(
        AtlasFiles(tables.data_dir, tables.rules).DropBorrowed(material, &progress));
    Store(tables.shared->store(tables.rules), progress).ForgetPruned(material);
  }
  return absl::OkStatus();
}

absl::Status TakeSteps(const TablebaseOptions& tables, std::span<const MaterialStep> steps,
                       AtlasProgress& progress) {
  const SolvingRoom::SeriesOfSolves series(tables.shared->room());
  for (const MaterialStep& step : steps) MINER_RETURN_IF_ERROR(TakeStep(tables, step, progress));
  return absl::OkStatus();
}

}  // namespace

std::optional<AtlasScope> AtlasScopeFor(const Family& family) {
  const Material& material = family.material;
  if (family != Family{material, family.to_move} || material.MenCount() != kMostAtlasMen ||
      material.Count(Role::kPawn) < 3)
    return std::nullopt;
  return AtlasScope{.men = kMostAtlasMen, .only = material};
}

absl::StatusOr<std::vector<MaterialStep>> PlanAtlas(const TablebaseOptions& tables,
                                                    const AtlasScope& scope) {
  const AtlasFiles files(tables.data_dir, tables.rules);
  Progress silence;
  Store store(tables.data_dir, tables.rules, tables.progress ? *tables.progress : silence);
  const Metric metric =
      scope.plans_depths || scope.men == kMostAtlasMen ? scope.depths : Metric::kResult;
  std::vector<MaterialStep> steps;
  for (const Material& material : MaterialsInOrder(scope)) steps.push_back({material});

  // From the top down, since a finished material's table may be needed for one that is not.
  std::set<Material> needed;
  int most_men_to_solve = 0;
  for (auto step = steps.rbegin(); step != steps.rend(); ++step) {
    const Material& material = step->material;
    const bool is_needed = needed.contains(material) || material.MenCount() < most_men_to_solve;
    // What lies below the one material is searched while its table is there.
    const bool is_listed = scope.Lists(material) || (is_needed && scope.depths == Metric::kResult);
    if (material != Material() && is_listed && !files.Has(material, scope.depths))
      step->search = scope.depths;
    if (!step->search && !is_needed) continue;
    MINER_ASSIGN_OR_RETURN(
        step->plan,
        OwnPlan(store, material, step->search ? metric : MetricBelow(metric), tables.progress));
    if (step->plan.empty()) continue;
    most_men_to_solve = std::max(most_men_to_solve, material.MenCount());
    for (const Material& promotion : PromotionsOf(material)) needed.insert(promotion);
  }
  AddDrops(files, steps);
  return steps;
}

double SearchSeconds(const Material& material) {
  constexpr double kSecondsPerTile = 0.5e-6;
  // Of the placements of the pawns, one in two is a mirror image.
  double slices = material.HasPawns() ? 0.5 : 1;
  int free_squares = 48;
  for (const Color color : kColors) {
    for (int pawn = 1; pawn <= material.Count(Piece{color, Role::kPawn}); ++pawn)
      slices *= static_cast<double>(free_squares--) / pawn;
  }
  if (material.HasPawns() && material == material.ColorsSwapped()) slices /= 2;
  return kSecondsPerTile * slices * static_cast<double>(TileIndex::TileCount(material));
}

AtlasCost CostOfSteps(std::span<const MaterialStep> steps, Rules rules) {
  AtlasCost cost;
  std::map<Material, std::uint64_t> disk_bytes;
  std::uint64_t all_disk_bytes = 0;
  for (const MaterialStep& step : steps) {
    const std::size_t colourings = step.material == step.material.ColorsSwapped() ? 1 : 2;
    if (step.material != Material()) cost.materials += colourings;
    if (step.search) {
      cost.materials_left += colourings;
      cost.thread_seconds += SearchSeconds(step.material);
    }
    cost.thread_seconds += ThreadSeconds(step.plan, rules);
    for (const Wave& wave : step.plan) {
      for (const SliceJob& job : wave) disk_bytes[step.material] += DiskBytes(job, rules);
      cost.memory_bytes =
          std::max(cost.memory_bytes, Footprint::Of(wave.front(), rules).AmpleMemory());
    }
    all_disk_bytes += disk_bytes[step.material];
    cost.peak_disk_bytes = std::max(cost.peak_disk_bytes, all_disk_bytes);
    for (const Material& material : step.drops) all_disk_bytes -= disk_bytes[material];
  }
  return cost;
}

absl::Status BorrowTables(const TablebaseOptions& tables, const MaterialStep& step) {
  if (step.plan.empty() || step.material.MenCount() < kMostAtlasMen) return absl::OkStatus();
  return AtlasFiles(tables.data_dir, tables.rules).Borrow(step.material, step.plan[0][0].metric);
}

absl::Status SearchMaterial(Tablebase& tablebase, const Material& material, Metric depths) {
  const AtlasFiles files(tablebase.options().data_dir, tablebase.rules());
  absl::StatusOr<std::vector<Zugzwang>> found = files.Load(material, Metric::kResult);
  if (!found.ok()) {
    found = ZugzwangsOf(tablebase, material);
    MINER_RETURN_IF_ERROR(found.status());
    MINER_RETURN_IF_ERROR(files.Save(material, Metric::kResult, *found));
  }
  if (depths == Metric::kResult) return absl::OkStatus();
  MINER_RETURN_IF_ERROR(AddDepths(tablebase, *found, depths));
  return files.Save(material, depths, *found);
}

absl::StatusOr<ZugzwangList> CompleteAtlas(const TablebaseOptions& tables,
                                           const AtlasScope& scope) {
  MINER_ASSIGN_OR_RETURN(const std::vector<MaterialStep> steps, PlanAtlas(tables, scope));
  const AtlasCost cost = CostOfSteps(steps, tables.rules);
  MINER_RETURN_IF_ERROR(
      CheckReach({.memory_bytes = cost.memory_bytes, .disk_bytes = cost.peak_disk_bytes},
                 {.memory_bytes = tables.memory_bytes, .data_dir = tables.data_dir}));
  AtlasProgress progress(tables.progress, std::max(cost.thread_seconds, 1e-3));
  MINER_RETURN_IF_ERROR(TakeSteps(Tablebase(tables).options(), steps, progress));

  std::vector<Zugzwang> all;
  for (const MaterialStep& step : std::span(steps).subspan(1)) {
    MINER_RETURN_IF_ERROR(CheckNotStopped(tables.progress));
    if (!scope.Lists(step.material)) continue;
    MINER_ASSIGN_OR_RETURN(
        const std::vector<Zugzwang> saved,
        AtlasFiles(tables.data_dir, tables.rules).Load(step.material, scope.depths));
    all.insert(all.end(), saved.begin(), saved.end());
  }
  std::erase_if(all, [&](const Zugzwang& zugzwang) {
    return scope.only && Material::Of(zugzwang.position.board()) != *scope.only;
  });
  SortZugzwangs(all);
  return ListOfZugzwangs(std::move(all), tables.rules);
}

}  // namespace miner
