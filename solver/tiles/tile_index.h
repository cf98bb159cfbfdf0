// Numbers the tiles of a slice by the squares of its pieces. Like pieces are not told apart, and
// without pawns neither are the eight images of a placement.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "chess/board/material.h"
#include "solver/tiles/orientation.h"

namespace miner {

// The most pieces, besides kings and pawns, that a slice may have.
inline constexpr int kMostPieces = 4;

// A tile, and the symmetry that takes the placement in question to the tile's own.
struct Location {
  std::size_t tile;
  Symmetry symmetry;
};

class PackedLocation {
 public:
  PackedLocation() = default;
  explicit PackedLocation(Location location)
      : bits_(static_cast<std::uint32_t>(location.tile << 3 | location.symmetry.index())) {}

  [[nodiscard]] std::size_t tile() const { return bits_ >> 3; }
  [[nodiscard]] Symmetry symmetry() const { return Symmetry::FromIndex(bits_ & 7); }

 private:
  std::uint32_t bits_ = 0;
};

// For each side to move. None is legal in a tile without men: see TileIndex::Men.
[[nodiscard]] inline ByColor<Tile> LegalKingsByTurn(const std::optional<Board>& men) {
  if (!men) return {};
  return {{LegalKings(*men, Color::kWhite), LegalKings(*men, Color::kBlack)}};
}

class TileIndex {
 public:
  // Built on first use and kept: up to a few megabytes, or 70 to 130 for four pieces.
  [[nodiscard]] static const TileIndex& For(const Material& material);

  [[nodiscard]] static int PieceCount(const Material& material) {
    return material.MenCount() - 2 - material.Count(Role::kPawn);
  }
  // The size of the index, without building it.
  [[nodiscard]] static std::uint64_t TileCount(const Material& material);

  // The memory that the indexes of these materials keep, together.
  [[nodiscard]] static std::uint64_t BytesOf(std::span<const Material> materials);

  [[nodiscard]] std::size_t size() const { return numbering_->placements.size(); }

  // The pieces of a tile with the slice's pawns; nothing if a piece stands on a pawn.
  [[nodiscard]] std::optional<Board> Men(std::size_t tile, const Slice& slice) const;

  [[nodiscard]] Bitboard Occupied(std::size_t tile) const {
    return SquaresOf(numbering_->placements[tile], pieces_.size());
  }

  // The symmetries other than the identity under which a tile is its own image.
  [[nodiscard]] bool HasOwnSymmetry(std::size_t tile) const {
    return numbering_->placements[tile] >> kPlacementBits != 0;
  }
  template <typename Visit>
  void ForEachOwnSymmetry(std::size_t tile, Visit visit) const {
    for (std::uint32_t own = numbering_->placements[tile] >> kPlacementBits; own != 0;
         own &= own - 1) {
      visit(Symmetry::FromIndex(static_cast<std::size_t>(std::countr_zero(own))));
    }
  }

  // Finds the pieces of `board`, which `orientation` takes to this index's material.
  [[nodiscard]] Location Locate(const Board& board, Orientation orientation) const;

  // Finds a tile of `others`, the index of this material without `piece`, with that piece added.
  [[nodiscard]] PackedLocation LocateWith(const TileIndex& others, std::size_t tile, Piece piece,
                                          Square square) const;

  // The pieces of a tile are numbered by slot, and like ones are neighbours.
  [[nodiscard]] std::span<const Piece> pieces() const { return pieces_; }
  [[nodiscard]] Square SquareOf(std::size_t tile, std::size_t slot) const {
    return SquareAt(numbering_->placements[tile], slot);
  }
  // Finds a tile without the piece of one slot in `others`, the index of that material.
  [[nodiscard]] PackedLocation LocateWithout(const TileIndex& others, std::size_t tile,
                                             std::size_t slot) const {
    const std::size_t all = numbering_->placements[tile] & ((1U << kPlacementBits) - 1);
    const std::size_t below = (std::size_t{1} << (6 * slot)) - 1;
    return others.numbering_->locations[(all & below) | (all >> 6 & ~below)];
  }

  // A placement holds a square in six bits for each slot. Materials that group their pieces alike
  // share a numbering.
  struct Numbering {
    std::vector<std::uint32_t> placements;  // By tile, with its own symmetries above.
    std::vector<PackedLocation> locations;  // By placement.
  };
  static constexpr int kPlacementBits = 6 * kMostPieces;

  [[nodiscard]] static Square SquareAt(std::uint32_t placement, std::size_t slot) {
    return Square::FromIndex((placement >> (6 * slot)) & 63);
  }
  [[nodiscard]] static Bitboard SquaresOf(std::uint32_t placement, std::size_t slots) {
    Bitboard squares;
    for (std::size_t slot = 0; slot < slots; ++slot)
      squares = squares.With(SquareAt(placement, slot));
    return squares;
  }

 private:
  TileIndex(const Material& material, const Numbering& numbering);

  absl::InlinedVector<Piece, kMostPieces> pieces_;  // By slot.
  const Numbering* numbering_;
};

}  // namespace miner
