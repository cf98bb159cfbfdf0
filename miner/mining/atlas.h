// All zugzwangs of up to six men, a material at a time. Tables of six men are dropped as soon as
// nothing needs them, since together they would fill most disks.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "miner/mining/zugzwangs.h"
#include "solver/planning/plan.h"

namespace miner {

inline constexpr int kMostAtlasMen = 6;

// What is left to do for one material, in this order.
struct MaterialStep {
  Material material;
  Plan plan = {};                               // Only its own slices.
  std::optional<Metric> search = std::nullopt;  // For zugzwangs with these depths.
  std::vector<Material> drops = {};             // No later step needs their tables.
};

struct AtlasScope {
  int men;
  Metric depths = Metric::kResult;
  // Solves depths for whole materials, and not just where zugzwangs turn up: the work is then known
  // beforehand. With six men it is always so, or dropped tables would be needed again.
  bool plans_depths = false;
  std::optional<Material> only = std::nullopt;  // Just this one, of so many men, is wanted.

  [[nodiscard]] bool Lists(const Material& material) const {
    return !only || *only == material || *only == material.ColorsSwapped();
  }
};

struct AtlasCost {
  std::size_t materials = 0;  // With their colour reversals.
  std::size_t materials_left = 0;
  double thread_seconds = 0;
  std::uint64_t memory_bytes = 0;
  std::uint64_t peak_disk_bytes = 0;  // Beyond what the store holds now.
};

// The scope in which a family is listed, if it is a whole material whose tables are too many to be
// solved in one go.
[[nodiscard]] std::optional<AtlasScope> AtlasScopeFor(const Family& family);

// A step for every material. Each depends on earlier ones only.
absl::StatusOr<std::vector<MaterialStep>> PlanAtlas(const TablebaseOptions& tables,
                                                    const AtlasScope& scope);
[[nodiscard]] AtlasCost CostOfSteps(std::span<const MaterialStep> steps, Rules rules);
[[nodiscard]] double SearchSeconds(const Material& material);

// Before the step's solving, so that its tables can be dropped.
absl::Status BorrowTables(const TablebaseOptions& tables, const MaterialStep& step);
// Saves the zugzwangs of the material and its colour reversal.
absl::Status SearchMaterial(Tablebase& tablebase, const Material& material, Metric depths);

// Does whatever is left, and gives the whole list.
absl::StatusOr<ZugzwangList> CompleteAtlas(const TablebaseOptions& tables, const AtlasScope& scope);

}  // namespace miner
