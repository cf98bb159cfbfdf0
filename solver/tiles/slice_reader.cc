#include "solver/tiles/slice_reader.h"

#include <algorithm>

namespace miner {
namespace {

// Below this bit, a lone tile's number holds the square of each piece in six bits.
constexpr std::size_t kLoneTileMark = std::size_t{1} << 48;

std::size_t LoneTileNumber(const Board& men) {
  std::size_t number = kLoneTileMark;
  int shift = 0;
  for (const Color color : kColors) {
    for (const Role role : kPieceRoles) {
      for (const Square square : men.Of(Piece{color, role})) {
        number |= square.index() << std::exchange(shift, shift + 6);
      }
    }
  }
  return number;
}

}  // namespace

bool IsLoneTile(const BlockId& id) { return id.number >= kLoneTileMark; }

Board MenOfLoneTile(const BlockId& id) {
  Board men;
  std::size_t squares = id.number;
  for (const Color color : kColors) {
    men.Put({color, Role::kPawn}, id.slice.pawns[color]);
    for (const Role role : kPieceRoles) {
      for (int left = id.slice.material.Count(Piece{color, role}); left > 0; --left) {
        men.Put({color, role}, Square::FromIndex(std::exchange(squares, squares >> 6) & 63));
      }
    }
  }
  return men;
}

bool SliceReader::FindsLargestTable() {
  const Material& material = slice_.stored.material;
  if (std::exchange(has_sought_table_, true) || !TileIndex::Exists(material) ||
      !source_->Load({slice_.stored, metric_, 0}).ok())
    return false;
  index_ = &TileIndex::For(material);
  return true;
}

absl::StatusOr<StoredTile> SliceReader::FindLoneTile(const Board& board) {
  Orientation orientation = slice_.orientation;
  const Board men =
      orientation.symmetry(orientation.swaps_colors ? SwapColors(board) : board).WithoutKings();
  // Without pawns, one of the eight images stands for all.
  const auto number_of = [&men](Symmetry symmetry) { return LoneTileNumber(symmetry(men)); };
  const auto images = std::span(kSymmetries).first(slice_.stored.material.HasPawns() ? 1 : 8);
  const Symmetry least =
      *std::min_element(images.begin(), images.end(),
                        [&](Symmetry a, Symmetry b) { return number_of(a) < number_of(b); });
  orientation.symmetry = orientation.symmetry.Then(least);

  auto block = source_->Load({slice_.stored, metric_, number_of(least)});
  if (!block.ok()) return block.status();
  lone_tile_ = *std::move(block);
  return StoredTile{lone_tile_.get(), 0, orientation};
}

}  // namespace miner
