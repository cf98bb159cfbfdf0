#include "solver/tiles/tile_index.h"

#include <tbb/concurrent_map.h>

#include <algorithm>
#include <cassert>
#include <set>

namespace miner {
namespace {

// Moves of the lowest slots stay closest in memory and seldom need a tile turned. That matters most
// for the defender, who is usually Black, and then for the most mobile pieces.
absl::InlinedVector<Piece, kMostPieces> PiecesBySlot(const Material& material) {
  absl::InlinedVector<Piece, kMostPieces> pieces;
  for (const Color color : {Color::kBlack, Color::kWhite}) {
    for (const Role role : kPieceRoles) {
      const Piece piece{color, role};
      pieces.insert(pieces.end(), static_cast<std::size_t>(material.Count(piece)), piece);
    }
  }
  return pieces;
}

PieceGrouping GroupingOf(const Material& material) {
  const auto pieces = PiecesBySlot(material);
  PieceGrouping grouping{{}, material.HasPawns() ? 1U : kSymmetries.size()};
  for (const Piece piece : pieces) {
    grouping.first_like_slot.push_back(
        static_cast<std::size_t>(std::ranges::find(pieces, piece) - pieces.begin()));
  }
  return grouping;
}

}  // namespace

TileIndex::TileIndex(const Material& material)
    : material_(material),
      colourings_(Colourings::All(material)),
      pieces_(PiecesBySlot(material)),
      numbering_(&TileNumbering::For(GroupingOf(material))),
      placements_(numbering_->placements),
      own_symmetries_(numbering_->own_symmetries) {}

const TileIndex& TileIndex::For(const Material& material) {
  assert(Exists(material));
  static tbb::concurrent_map<Material, std::unique_ptr<TileIndex>> indexes;
  if (const auto found = indexes.find(material); found != indexes.end()) return *found->second;
  std::unique_ptr<TileIndex> index(new TileIndex(material));
  return *indexes.emplace(material, std::move(index)).first->second;
}

std::unique_ptr<TileIndex> TileIndex::ForPart(const Material& material, Colourings colourings) {
  std::unique_ptr<TileIndex> index(new TileIndex(material));
  auto part = std::make_unique<Part>();
  part->tiles.resize(index->size(), Part::kNoTile);
  for (std::size_t tile = 0; tile < index->size(); ++tile) {
    ByColor<int> on_light;
    for (std::size_t slot = 0; slot < index->pieces_.size(); ++slot) {
      const Piece piece = index->pieces_[slot];
      if (piece.role == Role::kBishop && index->SquareOf(tile, slot).IsLight())
        ++on_light[piece.color];
    }
    if (!colourings.Has(on_light)) continue;
    part->tiles[tile] = static_cast<std::uint32_t>(part->placements.size());
    part->placements.push_back(index->placements_[tile]);
    part->own_symmetries.push_back(index->own_symmetries_[tile]);
  }
  part->memory.Add(std::span(part->tiles).size_bytes() + std::span(part->placements).size_bytes() +
                   part->own_symmetries.size());
  index->colourings_ = colourings;
  index->placements_ = part->placements;
  index->own_symmetries_ = part->own_symmetries;
  index->part_ = std::move(part);
  return index;
}

std::uint64_t TileIndex::BytesOf(std::span<const Material> materials) {
  std::set<PieceGrouping> groupings;
  for (const Material& material : materials) {
    groupings.insert(GroupingOf(material));
    if (PieceCount(material) > kManyPieces) groupings.insert(GroupingOf(material).Upper());
  }
  std::uint64_t bytes = 0;
  for (const PieceGrouping& grouping : groupings) bytes += grouping.Bytes();
  return bytes;
}

std::uint64_t TileIndex::TileCount(const Material& material) {
  return GroupingOf(material).TileCount();
}

std::optional<Board> TileIndex::Men(std::size_t tile, const Slice& slice) const {
  Board men;
  for (const Color color : kColors) men.Put({color, Role::kPawn}, slice.pawns[color]);
  for (std::size_t slot = 0; slot < pieces_.size(); ++slot) {
    const Square square = SquareAt(placements_[tile], slot);
    if (slice.AllPawns().Has(square)) return std::nullopt;
    men.Put(pieces_[slot], square);
  }
  return men;
}

Location TileIndex::Locate(const Board& board, Orientation orientation) const {
  const Symmetry symmetry = orientation.OfSquares();
  std::size_t placement = 0;
  Bitboard left = Bitboard::All();
  for (std::size_t slot = 0; slot < pieces_.size(); ++slot) {
    const Piece seen{orientation(pieces_[slot].color), pieces_[slot].role};
    const Square square = (board.Of(seen) & left).First();
    left = left.Without(square);
    placement |= symmetry(square).index() << (6 * slot);
  }
  const PackedLocation location = numbering_->Locate(placement);
  return {location.tile(), location.symmetry()};
}

PackedLocation TileIndex::LocateWith(const TileIndex& others, std::size_t tile, Piece piece,
                                     Square square) const {
  const auto shift = 6 * (std::find(pieces_.begin(), pieces_.end(), piece) - pieces_.begin());
  const std::size_t rest = others.placements_[tile];
  const std::size_t below = rest & ((std::size_t{1} << shift) - 1);
  return numbering_->Locate(below | square.index() << shift | (rest - below) << 6);
}

}  // namespace miner
