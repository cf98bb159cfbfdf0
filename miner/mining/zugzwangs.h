// Finds every reciprocal zugzwang of a family, a tile at a time.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "chess/notation/zugzwang_file.h"
#include "miner/family/family.h"
#include "miner/mining/candidate.h"
#include "solver/tablebase.h"

namespace miner {

struct ZugzwangCount {
  Material material;
  std::size_t half_point = 0;
  std::size_t full_point = 0;
};

// Mirror images and rotations count once, as does a full-point zugzwang with its colour reversal.
// No position has an en-passant right.
struct ZugzwangList {
  Rules rules = Rules::kCodex;
  std::vector<ZugzwangCount> counts = {};  // Of the materials that have any.
  // In the order of SortZugzwangs, unless they are ranked.
  std::vector<Zugzwang> zugzwangs = {};
  std::vector<Candidate> studies = {};  // If they are: those that lead into the first so many.

  // If it was found by bounds, it may lack some.
  struct ByBounds {
    std::uint64_t budget = 0;
    std::uint64_t open = 0;  // The placements that may yet be zugzwangs.
  };
  std::optional<ByBounds> bounds = std::nullopt;

  [[nodiscard]] ZugzwangCount Total() const;
};

// The orientation of zugzwang files, unless that would leave the family.
[[nodiscard]] std::optional<Zugzwang> ShownImage(const Family& family, Zugzwang zugzwang);

// A family for each material of three to `men` men, with either side as White.
[[nodiscard]] std::vector<Family> FamiliesUpTo(int men);

// The families' side to move is not used. Depths take DTM tables, which are far slower to solve.
absl::StatusOr<ZugzwangList> FindZugzwangs(Tablebase& tablebase, std::span<const Family> families,
                                           bool with_depths);

// All of a material and of its colour reversal, in order. A full-point one is there for each side.
absl::StatusOr<std::vector<Zugzwang>> ZugzwangsOf(Tablebase& tablebase, const Material& material);
[[nodiscard]] ZugzwangList ListOfZugzwangs(std::vector<Zugzwang> found, Rules rules);
// `depths` is kDtm or kDtc.
absl::StatusOr<Cost> CostOfDepths(Tablebase& tablebase, std::span<const Zugzwang> zugzwangs,
                                  Metric depths);
absl::Status AddDepths(Tablebase& tablebase, std::span<Zugzwang> zugzwangs, Metric depths);
// For Zugzwang::metric.
[[nodiscard]] std::string DepthsLabel(Metric depths);

}  // namespace miner
