#include "solver/proofs/choice_of_source.h"

#include <algorithm>

#include "solver/bounds/bounds.h"
#include "solver/bounds/pass.h"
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
  // Bounds take just the parts of a large slice that its bishops need, and so of all below it.
  if (IsLarge(demand.slices.front()) && demand.has_bishops_fixed)
    return demand.cost->Work() >= kLeastTilesForShortcut;
  const std::uint64_t own_tiles =
      demand.slices.size() * (TileIndex::TileCount(material) + kTilesToSetUpSlice);
  return demand.cost->Work() >=
         std::max(kLeastTilesForShortcut, kLeastRatioForShortcut * own_tiles);
}

bool CanProve(const TablebaseOptions& options, const Demand& demand) {
  if (demand.need == Need::kWholeTables || HasLesserOutcomes(options.rules)) return false;
  if (!demand.is_of_whole_slices) return true;
  // Only bounds speak of whole slices, and they need room for one.
  return CanPass(demand.slices.front(), Metric::kDtz, options.rules, options.memory_bytes);
}

// Nobody expects a search for studies to take hours, if bounds can do it in minutes.
bool OutlastsPatience(const Demand& demand) {
  if (demand.need != Need::kLaterPhases || demand.most_tiles != kNoLimit || !demand.cost.ok())
    return false;
  const std::uint64_t slowness =
      demand.cost->most_pieces >= kManyPieces ? kSizeFactorOfManyPieces : 1;
  return slowness * (demand.cost->Work() - demand.cost->surcharge) > kMostTilesUnasked;
}

}  // namespace

absl::StatusOr<SourceChoice> ChooseSource(const Tablebase& tablebase, const Demand& demand) {
  if (demand.slices.empty()) return SourceChoice();
  const TablebaseOptions& options = tablebase.options();
  SourceChoice choice{.obstacle = demand.cost.status(),
                      .has_shortcut = HasShortcut(options, demand)};
  ReachLimits limits{demand.most_tiles, options.memory_bytes, options.data_dir};
  if (demand.cost.ok()) choice.obstacle = CheckReach(*demand.cost, limits);
  if (OutlastsPatience(demand) && CanProve(options, demand)) {
    choice.source = Source::kProofs;
    return choice;
  }
  if (choice.obstacle.ok()) return choice;
  if (!absl::IsResourceExhausted(choice.obstacle)) return choice.obstacle;
  if (demand.need == Need::kOneResult && options.rules == Rules::kCodex && options.syzygy &&
      options.syzygy->Cover(demand.slices.front().material)) {
    choice.source = Source::kSyzygy;
    return choice;
  }
  if (CanProve(options, demand)) choice.source = Source::kProofs;
  if (!demand.cost.ok() ||
      RefusalOf(choice.obstacle).value_or(Refusal()).cause != Refusal::Cause::kTooLittleMemory)
    return choice;

  // Tables can be solved on disk, but with pawns bounds are likely to do without the largest.
  limits.may_page = true;
  choice.obstacle = CheckReach(*demand.cost, limits);
  if (!choice.obstacle.ok()) return choice;
  const bool prefers_bounds = choice.source == Source::kProofs && HasBounds(options.rules) &&
                              demand.slices.front().material.HasPawns();
  if (prefers_bounds && demand.need == Need::kLaterPhases) return choice;
  return SourceChoice{.has_shortcut = prefers_bounds};
}

}  // namespace miner
