#include "solver/tiles/fans.h"

#include "solver/tiles/for_blocks.h"
#include "solver/tiles/planes.h"

namespace miner {
namespace {

std::vector<Fan> BlocksAsFans(std::size_t tiles) {
  static_assert(kBlockTiles == 64);
  std::vector<Fan> fans(BlockCount(tiles));
  for (std::size_t tile = 0; tile < tiles; ++tile) {
    Fan& fan = fans[tile / kBlockTiles];
    fan.distinct = fan.squares = fan.squares.With(Square::FromIndex(tile % kBlockTiles));
    fan.locations[tile % kBlockTiles] = PackedLocation({tile, Symmetry()});
  }
  return fans;
}

// The other pieces are numbered as they would be without this one.
void FillFan(const TileIndex& index, const TileIndex& others, std::size_t number, Piece mover,
             Fan& fan) {
  fan.taken = others.Occupied(number);
  for (const Square square : ~fan.taken) {
    const PackedLocation location = index.LocateWith(others, number, mover, square);
    const std::optional<std::size_t> tile = index.FromWhole(location.tile());
    if (!tile) continue;
    fan.squares = fan.squares.With(square);
    fan.distinct = fan.distinct.With(square);
    fan.locations[square.index()] = PackedLocation({*tile, location.symmetry()});
    fan.turns.Set(square, location.symmetry());
    others.ForEachOwnSymmetry(number, [&](Symmetry symmetry) {
      if (symmetry(square) < square) fan.distinct = fan.distinct.Without(square);
    });
  }
}

}  // namespace

FanSet FanSet::Of(const TileIndex& index, Piece mover, bool threaded, const Progress* progress) {
  const Material& material = index.material();
  if (mover.role == Role::kKing) return {mover, false, BlocksAsFans(index.size())};
  const TileIndex& others = TileIndex::For(material.Without(mover));
  FanSet set{mover, material.Count(mover) > 1, std::vector<Fan>(others.size()), &others};
  const auto fill = [&](std::size_t first, std::size_t last) {
    for (; first < last; ++first) FillFan(index, others, first, mover, set.fans[first]);
  };
  ForBlocks(set.fans.size(), threaded, fill, progress);
  return set;
}

}  // namespace miner
