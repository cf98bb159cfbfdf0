#include "miner/mining/zugzwangs.h"

#include <algorithm>
#include <mutex>
#include <set>

#include "absl/container/flat_hash_set.h"
#include "miner/family/family_tiles.h"
#include "platform/status.h"

namespace miner {
namespace {

// The families are of one material and its colour reversal, and lie within these slices.
absl::StatusOr<std::vector<Zugzwang>> SearchSlices(Tablebase& tablebase,
                                                   std::span<const Slice> slices,
                                                   std::span<const Family> families) {
  std::mutex mutex;
  std::vector<Zugzwang> found;
  const auto keep = [&](const Board& board, bool full_point) {
    const Zugzwang zugzwang{Position::FromBoard(board, Color::kWhite).value(), full_point};
    for (const Family& family : families) {
      if (family.material != Material::Of(board)) continue;
      if (const std::optional<Zugzwang> shown = ShownImage(family, zugzwang)) {
        const std::lock_guard lock(mutex);
        found.push_back(*shown);
      }
    }
  };
  MINER_RETURN_IF_ERROR(tablebase.VisitZugzwangs(slices, [&](const TileZugzwangs& tile) {
    for (const bool full_point : {false, true}) {
      const Tile& kings = full_point ? tile.full_point : tile.half_point;
      for (const Position& position : PositionsOf(tile.men, kings, Color::kWhite))
        keep(tile.loser == Color::kBlack ? position.board() : SwapColors(position.board()),
             full_point);
    }
  }));
  SortZugzwangs(found);
  return found;
}

// Keeps the one whose material is named as tables are; of one material, the earlier.
void DropColorReversals(std::vector<Zugzwang>& zugzwangs) {
  absl::flat_hash_set<Position> kept;
  std::vector<bool> is_dropped(zugzwangs.size());
  for (const bool black_first : {false, true}) {
    for (std::size_t i = 0; i < zugzwangs.size(); ++i) {
      const Zugzwang& zugzwang = zugzwangs[i];
      if (!zugzwang.full_point) continue;
      if (Material::Of(zugzwang.position.board()).BlackComesFirst() != black_first) continue;
      is_dropped[i] = kept.contains(ZugzwangOrientation(zugzwang.ColorsReversed().position));
      kept.insert(ZugzwangOrientation(zugzwang.position));
    }
  }
  std::vector<Zugzwang> remaining;
  for (std::size_t i = 0; i < zugzwangs.size(); ++i) {
    if (!is_dropped[i]) remaining.push_back(zugzwangs[i]);
  }
  zugzwangs = std::move(remaining);
}

std::vector<Slice> SlicesHolding(std::span<const Zugzwang> zugzwangs) {
  std::set<Slice> slices;
  for (const Zugzwang& zugzwang : zugzwangs) slices.insert(Slice::Of(zugzwang.position.board()));
  return {slices.begin(), slices.end()};
}

}  // namespace

std::optional<Zugzwang> ShownImage(const Family& family, Zugzwang zugzwang) {
  const Position usual = ZugzwangOrientation(zugzwang.position);
  const std::vector<Position> images = ImagesIn(family, usual);
  if (images.empty()) return std::nullopt;
  zugzwang.position = images.front();
  return zugzwang;
}

std::string DepthsLabel(Metric depths) { return depths == Metric::kDtc ? "DTC" : "DTM"; }

absl::StatusOr<Cost> CostOfDepths(Tablebase& tablebase, std::span<const Zugzwang> zugzwangs,
                                  Metric depths) {
  return tablebase.Estimate(SlicesHolding(zugzwangs), depths);
}

absl::Status AddDepths(Tablebase& tablebase, std::span<Zugzwang> zugzwangs, Metric depths) {
  MINER_RETURN_IF_ERROR(tablebase.Solve(SlicesHolding(zugzwangs), depths));
  for (Zugzwang& zugzwang : zugzwangs) {
    zugzwang.metric = DepthsLabel(depths);
    for (const Color to_move : kColors) {
      if (to_move == Color::kWhite && !zugzwang.full_point) continue;
      const Position position = Position::FromBoard(zugzwang.position.board(), to_move).value();
      MINER_ASSIGN_OR_RETURN(const Value value, tablebase.Probe(position, depths));
      zugzwang.depth[to_move] = value.Moves();
    }
  }
  return absl::OkStatus();
}

ZugzwangCount ZugzwangList::Total() const {
  ZugzwangCount total;
  for (const ZugzwangCount& count : counts) {
    total.half_point += count.half_point;
    total.full_point += count.full_point;
  }
  return total;
}

std::vector<Family> FamiliesUpTo(int men) {
  std::set<Material> materials = {Material()};
  for (int count = 2; count < men; ++count) {
    for (const Material& smaller : std::vector(materials.begin(), materials.end())) {
      for (const Role role : std::span(kRoles).subspan(1)) {
        for (const Color color : kColors) materials.insert(smaller.With({color, role}));
      }
    }
  }
  materials.erase(Material());
  std::vector<Family> families;
  for (const Material& material : materials) families.push_back({.material = material});
  std::sort(families.begin(), families.end(), [](const Family& a, const Family& b) {
    return MaterialPrecedes(a.material, b.material);
  });
  return families;
}

absl::StatusOr<std::vector<Zugzwang>> ZugzwangsOf(Tablebase& tablebase, const Material& material) {
  const std::array<Family, 2> families = {{{material}, {material.ColorsSwapped()}}};
  return SearchSlices(tablebase, SlicesOf(material), families);
}

absl::StatusOr<ZugzwangList> FindZugzwangs(Tablebase& tablebase, std::span<const Family> families,
                                           bool with_depths) {
  std::vector<Zugzwang> found;
  for (Family family : families) {
    family.to_move = Color::kWhite;
    MINER_ASSIGN_OR_RETURN(const FamilyTiles tiles, FamilyTiles::Of(family));
    MINER_RETURN_IF_ERROR(tiles.Solve(tablebase, Metric::kResult));
    MINER_ASSIGN_OR_RETURN(const std::vector<Zugzwang> own,
                           SearchSlices(tablebase, tiles.slices(), {&family, 1}));
    found.insert(found.end(), own.begin(), own.end());
  }
  if (with_depths) MINER_RETURN_IF_ERROR(AddDepths(tablebase, found, Metric::kDtm));
  return ListOfZugzwangs(std::move(found), tablebase.rules());
}

ZugzwangList ListOfZugzwangs(std::vector<Zugzwang> found, Rules rules) {
  ZugzwangList list{.rules = rules, .zugzwangs = std::move(found)};
  DropColorReversals(list.zugzwangs);
  for (const Zugzwang& zugzwang : list.zugzwangs) {
    const Material material = Material::Of(zugzwang.position.board());
    if (list.counts.empty() || list.counts.back().material != material) {
      list.counts.push_back({material});
    }
    ++(zugzwang.full_point ? list.counts.back().full_point : list.counts.back().half_point);
  }
  return list;
}

}  // namespace miner
