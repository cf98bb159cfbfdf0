#include "solver/bounds/pass.h"

#include <cmath>

#include "solver/bounds/bounds.h"

namespace miner {
namespace {

std::uint64_t TilesOf(const Material& material, Colourings colourings) {
  const std::uint64_t all = TileIndex::TileCount(material);
  if (colourings.Includes(Colourings::All(material))) return all;
  // Two bishops cannot share a square, so those of opposite colours have more than their share.
  constexpr double kExcess = 1.04;
  return static_cast<std::uint64_t>(
      std::ceil(kExcess * colourings.Share(material) * static_cast<double>(all)));
}

}  // namespace

Footprint FootprintOfLargest(const Slice& slice, std::span<const Colourings> parts, Metric metric,
                             Rules rules) {
  const auto share = [&slice](Colourings part) { return part.Share(slice.material); };
  return FootprintOfPass(slice, parts.empty() ? Colourings() : std::ranges::max(parts, {}, share),
                         metric, rules);
}

Footprint FootprintOfPass(const Slice& slice, Colourings part, Metric metric, Rules rules) {
  return {slice.material, TilesOf(slice.material, part), {rules, metric, Color::kWhite}};
}

std::uint64_t LeastMemoryForPass(const Slice& slice, Metric metric, Rules rules) {
  const Colourings all = Colourings::Any();
  const Footprint footprint =
      IsLarge(slice) ? FootprintOfLargest(slice, all.Parts(slice.material), metric, rules)
                     : FootprintOfPass(slice, all, metric, rules);
  return footprint.LeastMemory();
}

bool CanPass(const Slice& slice, Metric metric, Rules rules, std::uint64_t memory_bytes) {
  return HasBounds(rules) && TileIndex::PieceCount(slice.material) <= kManyPieces &&
         LeastMemoryForPass(slice, metric, rules) <= memory_bytes;
}

// Each part has the whole table written again, so three pieces go at once if all are needed.
std::vector<Colourings> PartsOfPass(const BoundStore& store, const KnownSlice& known) {
  const Slice& slice = known.slice();
  const Colourings all = Colourings::All(slice.material);
  const bool is_whole =
      !IsLarge(slice) ||
      (known.needed() == all && TileIndex::PieceCount(slice.material) < kManyPieces &&
       FootprintOfPass(slice, all, Metric::kDtz, store.rules()).AmpleMemory() <=
           store.shared().memory_bytes());
  return is_whole ? std::vector{all} : known.needed().Parts(slice.material);
}

std::uint64_t PriceOfPass(const Slice& slice, Colourings colourings, Rules rules,
                          std::uint64_t memory_bytes) {
  constexpr std::uint64_t kTilesToSetUp = 3;
  if (!IsLarge(slice)) return TileIndex::TileCount(slice.material) / 2 + kTilesToSetUp;
  const double slowness =
      FootprintOfLargest(slice, colourings.Parts(slice.material), Metric::kResult, rules)
          .SlownessIn(memory_bytes);
  const std::uint64_t tiles =
      TilesOf(slice.material, colourings) * SizeFactor({slice, Metric::kResult});
  return static_cast<std::uint64_t>(slowness * static_cast<double>(tiles) / 2) + kTilesToSetUp;
}

std::uint64_t PriceOfPass(const BoundStore& store, const KnownSlice& known) {
  return PriceOfPass(known.slice(), known.needed(), store.rules(), store.shared().memory_bytes());
}

}  // namespace miner
