#include "solver/proofs/choice_of_source.h"

#include <algorithm>

#include "solver/bounds/bounds.h"
#include "solver/planning/cost_model.h"
#include "solver/syzygy/files.h"
#include "solver/tiles/tile_index.h"

namespace miner {
namespace {

// Bounds pass over the request's own slices many times, so they pay only if far more lies below.
constexpr std::uint64_t kLeastTilesForShortcut = 1'000'000;
constexpr std::uint64_t kLeastRatioForShortcut = 40;
constexpr std::uint64_t kTilesToSetUpSlice = 8;

bool HasShortcut(const TablebaseOptions& options, const Demand& demand) {
  const Material& material = demand.slices.front().material;
  if (demand.need < Need::kOwnDepths || !material.HasPawns() || !HasBounds(options.rules) ||
      options.syzygy != nullptr || !demand.cost.ok() || demand.cost->Work() > demand.most_tiles)
    return false;
  // Best play goes on into later phases, and needs their depths too.
  if (demand.need == Need::kOneResult) return demand.cost->Work() > kFiveMenTiles;
  const std::uint64_t own_tiles =
      demand.slices.size() * (TileIndex::TileCount(material) + kTilesToSetUpSlice);
  return demand.cost->Work() >=
         std::max(kLeastTilesForShortcut, kLeastRatioForShortcut * own_tiles);
}

bool CanProve(const TablebaseOptions& options, const Demand& demand) {
  if (demand.need == Need::kWholeTables || HasLesserOutcomes(options.rules)) return false;
  if (!demand.is_of_whole_slices) return true;
  // Only bounds speak of whole slices, and they need room for one.
  const SliceJob own{demand.slices.front(), Metric::kDtz};
  return HasBounds(options.rules) && TileIndex::PieceCount(own.slice.material) <= kMostPieces &&
         kBaseMemoryBytes + WorkingBytes(own, options.rules) <= options.memory_bytes;
}

}  // namespace

absl::StatusOr<SourceChoice> ChooseSource(const Tablebase& tablebase, const Demand& demand) {
  if (demand.slices.empty()) return SourceChoice();
  const TablebaseOptions& options = tablebase.options();
  SourceChoice choice{.obstacle = demand.cost.status(),
                      .has_shortcut = HasShortcut(options, demand)};
  if (demand.cost.ok()) {
    choice.obstacle =
        CheckReach(*demand.cost, {demand.most_tiles, options.memory_bytes, options.data_dir});
  }
  if (choice.obstacle.ok()) return choice;
  if (!absl::IsResourceExhausted(choice.obstacle)) return choice.obstacle;
  if (demand.need == Need::kOneResult && options.rules == Rules::kCodex && options.syzygy &&
      options.syzygy->Cover(demand.slices.front().material)) {
    choice.source = Source::kSyzygy;
  } else if (CanProve(options, demand)) {
    choice.source = Source::kProofs;
  }
  return choice;
}

}  // namespace miner
