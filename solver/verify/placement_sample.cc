#include "solver/verify/placement_sample.h"

#include <algorithm>
#include <random>

#include "platform/status.h"
#include "solver/tiles/planes.h"
#include "solver/tiles/tile_index.h"

namespace miner {
namespace {

std::optional<Position> PositionNumbered(const TileIndex& index, const Slice& slice,
                                         std::uint64_t placement) {
  std::optional<Board> board = index.Men(placement / kPlacementsPerTile, slice);
  if (!board) return std::nullopt;
  for (const Color color : kColors) {
    const Square king = Square::FromIndex(placement % 64);
    if (board->Occupied().Has(king)) return std::nullopt;
    board->Put({color, Role::kKing}, king);
    placement /= 64;
  }
  return Position::FromBoard(*board, kColors[placement % 2]);
}

}  // namespace

std::uint64_t PlacementsToTry(const Material& material, std::optional<std::uint64_t> sample) {
  const std::uint64_t all = TileIndex::TileCount(material) * kPlacementsPerTile;
  return std::min(all, sample.value_or(all));
}

absl::StatusOr<Tried> VisitPositionsOfBlock(
    const Slice& slice, std::size_t block, std::optional<std::uint64_t> sample, std::uint64_t seed,
    absl::FunctionRef<absl::Status(const Position&)> visit) {
  const TileIndex& index = TileIndex::For(slice.material);
  const std::uint64_t all = index.size() * kPlacementsPerTile;
  const std::uint64_t stretch = all / PlacementsToTry(slice.material, sample);
  const std::uint64_t begin = block * kBlockTiles * kPlacementsPerTile;
  const std::uint64_t end = std::min(all, begin + kBlockTiles * kPlacementsPerTile);
  std::minstd_rand random(static_cast<std::uint32_t>((seed + 1) % std::minstd_rand::modulus));
  Tried tried;
  for (std::uint64_t at = (begin + stretch - 1) / stretch * stretch; at < end;
       at += stretch, ++tried.placements) {
    const std::uint64_t placement = std::min(at + random() % stretch, all - 1);
    const std::optional<Position> position = PositionNumbered(index, slice, placement);
    if (!position) continue;
    MINER_RETURN_IF_ERROR(visit(*position));
    ++tried.positions;
  }
  return tried;
}

}  // namespace miner
