// Numbers the tiles of a slice by the squares of its pieces. Like pieces are not told apart, and
// without pawns neither are the eight images of a placement.
#pragma once

#include <bit>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "chess/board/material.h"
#include "solver/tiles/colourings.h"
#include "solver/tiles/kept_memory.h"
#include "solver/tiles/orientation.h"
#include "solver/tiles/tile_numbering.h"

namespace miner {

// The most pieces, besides kings and pawns, that a slice may have. With pawns it is kManyPieces.
inline constexpr int kMostPieces = 5;

// For each side to move. None is legal in a tile without men: see TileIndex::Men.
[[nodiscard]] inline ByColor<Tile> LegalKingsByTurn(const std::optional<Board>& men) {
  if (!men) return {};
  return {{LegalKings(*men, Color::kWhite), LegalKings(*men, Color::kBlack)}};
}

class TileIndex {
 public:
  // Built on first use and kept: up to a few megabytes, 70 to 140 for four pieces, and more for
  // five. The material must have one.
  [[nodiscard]] static const TileIndex& For(const Material& material);
  [[nodiscard]] static bool Exists(const Material& material) {
    return PieceCount(material) <= (material.HasPawns() ? kManyPieces : kMostPieces);
  }

  // Numbers only the tiles that have these colourings, in their order. Stored tables are whole, so
  // it serves just for solving.
  [[nodiscard]] static std::unique_ptr<TileIndex> ForPart(const Material& material,
                                                          Colourings colourings);

  [[nodiscard]] static int PieceCount(const Material& material) {
    return material.MenCount() - 2 - material.Count(Role::kPawn);
  }
  // The size of the index, without building it.
  [[nodiscard]] static std::uint64_t TileCount(const Material& material);

  // The memory that the indexes of these materials keep, together.
  [[nodiscard]] static std::uint64_t BytesOf(std::span<const Material> materials);

  [[nodiscard]] const Material& material() const { return material_; }
  [[nodiscard]] Colourings colourings() const { return colourings_; }
  [[nodiscard]] std::size_t size() const { return placements_.size(); }

  // Its own number for a tile of the whole index, if it has that tile.
  [[nodiscard]] std::optional<std::size_t> FromWhole(std::size_t tile) const {
    if (!part_) return tile;
    const std::uint32_t own = part_->tiles[tile];
    return own == Part::kNoTile ? std::nullopt : std::optional<std::size_t>(own);
  }

  // The pieces of a tile with the slice's pawns; nothing if a piece stands on a pawn.
  [[nodiscard]] std::optional<Board> Men(std::size_t tile, const Slice& slice) const;

  [[nodiscard]] Bitboard Occupied(std::size_t tile) const {
    return SquaresOf(placements_[tile], pieces_.size());
  }

  // The symmetries other than the identity under which a tile is its own image.
  [[nodiscard]] bool HasOwnSymmetry(std::size_t tile) const { return own_symmetries_[tile] != 0; }
  template <typename Visit>
  void ForEachOwnSymmetry(std::size_t tile, Visit visit) const {
    for (unsigned own = own_symmetries_[tile]; own != 0; own &= own - 1)
      visit(Symmetry::FromIndex(static_cast<std::size_t>(std::countr_zero(own))));
  }

  // These two give a tile of the whole index.
  // Finds the pieces of `board`, which `orientation` takes to this index's material.
  [[nodiscard]] Location Locate(const Board& board, Orientation orientation) const;
  // Finds a tile of `others`, the index of this material without `piece`, with that piece added.
  [[nodiscard]] PackedLocation LocateWith(const TileIndex& others, std::size_t tile, Piece piece,
                                          Square square) const;

  // The pieces of a tile are numbered by slot, and like ones are neighbours.
  [[nodiscard]] std::span<const Piece> pieces() const { return pieces_; }
  [[nodiscard]] Square SquareOf(std::size_t tile, std::size_t slot) const {
    return SquareAt(placements_[tile], slot);
  }
  // Finds a tile without the piece of one slot in `others`, the whole index of that material.
  [[nodiscard]] PackedLocation LocateWithout(const TileIndex& others, std::size_t tile,
                                             std::size_t slot) const {
    const std::size_t all = placements_[tile];
    const std::size_t below = (std::size_t{1} << (6 * slot)) - 1;
    return others.numbering_->locations[(all & below) | (all >> 6 & ~below)];
  }

 private:
  struct Part {
    static constexpr std::uint32_t kNoTile = UINT32_MAX;

    std::vector<std::uint32_t> tiles;  // By the tile of the whole index.
    std::vector<std::uint32_t> placements;
    std::vector<std::uint8_t> own_symmetries;
    KeptMemory memory;
  };

  explicit TileIndex(const Material& material);

  Material material_;
  Colourings colourings_;
  absl::InlinedVector<Piece, kMostPieces> pieces_;  // By slot.
  const TileNumbering* numbering_;                  // Of the whole.
  std::span<const std::uint32_t> placements_;       // Of the whole, or of the part.
  std::span<const std::uint8_t> own_symmetries_;
  std::unique_ptr<Part> part_;
};

}  // namespace miner
