// Numbers the tiles of a slice by the squares of its pieces. Like pieces are not told apart, and
// without pawns neither are the eight images of a placement.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "chess/material.h"
#include "solver/orientation.h"

namespace miner {

// The most pieces, besides kings and pawns, that a slice may have.
inline constexpr int kMostPieces = 4;

// A tile, and the symmetry that takes the placement in question to the tile's own.
struct Location {
  std::size_t tile;
  Symmetry symmetry;
};

class TileIndex {
 public:
  // Built on first use and kept: up to a few megabytes, or 80 for four pieces.
  [[nodiscard]] static const TileIndex& For(const Material& material);

  [[nodiscard]] static int PieceCount(const Material& material) {
    return material.MenCount() - 2 - material.Count(Role::kPawn);
  }
  // The size of the index, without building it.
  [[nodiscard]] static std::uint64_t TileCount(const Material& material);

  [[nodiscard]] std::size_t size() const { return numbering_->placements.size(); }

  // The pieces of a tile with the slice's pawns; nothing if a piece stands on a pawn.
  [[nodiscard]] std::optional<Board> Men(std::size_t tile, const Slice& slice) const;

  // The symmetries other than the identity under which a tile is its own image, as one bit each.
  [[nodiscard]] std::uint32_t OwnSymmetries(std::size_t tile) const {
    return numbering_->placements[tile] >> kPlacementBits;
  }

  // Finds the pieces of `board`, which `orientation` takes to this index's material.
  [[nodiscard]] Location Locate(const Board& board, Orientation orientation) const;

  [[nodiscard]] bool HasPieces(Color color) const { return !slots_of_[color].empty(); }

  // Calls `visit(Location, Bitboard path)` for each move of a piece of `mover` to an empty square,
  // kings disregarded. Tiles nearby in memory come first.
  template <typename Visit>
  void ForEachQuietMove(std::size_t tile, Color mover, Bitboard pawns, Visit visit) const {
    const std::uint32_t placement = numbering_->placements[tile] & ((1U << kPlacementBits) - 1);
    Bitboard occupied = pawns;
    for (std::size_t slot = 0; slot < pieces_.size(); ++slot) {
      occupied |= Bitboard::Of(SquareAt(placement, slot));
    }
    const std::uint32_t* locations = numbering_->locations.data();
    for (const std::size_t slot : slots_of_[mover]) {
      const Square from = SquareAt(placement, slot);
      const std::size_t others = placement & ~(std::size_t{63} << (6 * slot));
      for (const Square to : Attacks(pieces_[slot], from, occupied) & ~occupied) {
        visit(Unpack(locations[others | to.index() << (6 * slot)]), Between(from, to));
      }
    }
  }

  // A placement holds a square in six bits for each slot. Materials that group their pieces alike
  // share a numbering.
  struct Numbering {
    std::vector<std::uint32_t> placements;  // By tile, with its own symmetries above.
    std::vector<std::uint32_t> locations;   // By placement: the tile times 8, plus the symmetry.
  };
  static constexpr int kPlacementBits = 6 * kMostPieces;

  [[nodiscard]] static Square SquareAt(std::uint32_t placement, std::size_t slot) {
    return Square::FromIndex((placement >> (6 * slot)) & 63);
  }

 private:
  TileIndex(const Material& material, const Numbering& numbering);

  static Location Unpack(std::uint32_t location) {
    return {location >> 3, Symmetry::FromIndex(location & 7)};
  }

  absl::InlinedVector<Piece, kMostPieces> pieces_;  // By slot.
  ByColor<absl::InlinedVector<std::size_t, kMostPieces>> slots_of_;
  const Numbering* numbering_;
};

}  // namespace miner
