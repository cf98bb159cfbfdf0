#include "solver/tables/zugzwang_scan.h"

#include "platform/status.h"
#include "solver/kernels/tile_sets.h"
#include "solver/work/parallel.h"

namespace miner {
namespace {

void ScanTile(const BlockResults& results, std::size_t offset, const Board& men,
              Tablebase::ZugzwangVisit visit) {
  std::optional<Tile> legal;  // With either side to move.
  for (const Color loser : kColors) {
    const Plane lost = Plane::Lost(loser, Grade::kFull);
    const Plane unwon = Plane::Unwon(Opposite(loser), Grade::kFull);
    if (results.IsKnownEmpty(offset, lost) || results.IsKnownEmpty(offset, unwon)) continue;
    if (!legal) legal = LegalKings(men, Color::kWhite) & LegalKings(men, Color::kBlack);
    Tile spare;
    Tile kings = results.Peek(offset, lost, *legal, spare) & *legal;
    if (!kings.Any() || !(kings &= results.Peek(offset, unwon, *legal, spare)).Any()) continue;
    const Tile full_point =
        kings & results.Peek(offset, Plane::Lost(Opposite(loser), Grade::kFull), *legal, spare);
    visit({men, loser, kings - full_point, full_point});
  }
}

}  // namespace

absl::Status ScanForZugzwangs(BlockSource& store, std::span<const Slice> slices,
                              Tablebase::ZugzwangVisit visit, Progress& progress) {
  if (slices.empty()) return absl::OkStatus();
  const Material& material = slices.front().material;
  const TileIndex& index = TileIndex::For(material);
  const std::size_t blocks = BlockCount(index.size());
  const auto scan_block = [&](std::uint64_t number) -> absl::Status {
    const BlockId id{slices[number / blocks], Metric::kResult, number % blocks};
    MINER_ASSIGN_OR_RETURN(const std::shared_ptr<const Block> block, store.Load(id));
    for (std::size_t offset = 0; offset < block->tiles(); ++offset) {
      if (const std::optional<Board> men = index.Men(id.number * kBlockTiles + offset, id.slice))
        ScanTile(block->results(), offset, *men, visit);
    }
    return absl::OkStatus();
  };
  return ForEachInParallel(slices.size() * blocks, scan_block, &progress,
                           "searching " + material.Name());
}

}  // namespace miner
