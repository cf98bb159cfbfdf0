// The numbers of the placements of some pieces. A placement holds a square in six bits for each
// slot, and like pieces have neighbouring slots. Stored tables depend on the order.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "solver/tiles/orientation.h"

namespace miner {

// From so many pieces on, besides kings and pawns, a table takes minutes and its numbering seconds.
inline constexpr int kManyPieces = 4;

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

[[nodiscard]] inline Square SquareAt(std::uint32_t placement, std::size_t slot) {
  return Square::FromIndex((placement >> (6 * slot)) & 63);
}

[[nodiscard]] inline Bitboard SquaresOf(std::uint32_t placement, std::size_t slots) {
  Bitboard squares;
  for (std::size_t slot = 0; slot < slots; ++slot)
    squares = squares.With(SquareAt(placement, slot));
  return squares;
}

// All that a numbering depends on. Materials that group their pieces alike share one.
struct PieceGrouping {
  absl::InlinedVector<std::size_t, 8> first_like_slot;  // By slot.
  std::size_t symmetries = 1;

  // Of all slots but the lowest.
  [[nodiscard]] PieceGrouping Upper() const;
  [[nodiscard]] std::uint64_t TileCount() const;
  // What its numbering keeps, apart from that of the upper slots.
  [[nodiscard]] std::uint64_t Bytes() const;

  std::strong_ordering operator<=>(const PieceGrouping&) const = default;
};

struct TileNumbering {
  // Built on first use, and kept. Thread-safe.
  [[nodiscard]] static const TileNumbering& For(const PieceGrouping& grouping);

  [[nodiscard]] PackedLocation Locate(std::size_t placement) const {
    if (upper == nullptr) return locations[placement];
    const PackedLocation rest = upper->locations[placement >> 6];
    const PackedLocation found =
        locations[rest.tile() << 6 | rest.symmetry()(Square::FromIndex(placement & 63)).index()];
    return PackedLocation({found.tile(), rest.symmetry().Then(found.symmetry())});
  }

  std::vector<std::uint32_t> placements;     // By tile.
  std::vector<std::uint8_t> own_symmetries;  // By tile, a bit for each but the identity.
  // By placement. Five pieces have too many of those, so theirs go by the tile of the upper four
  // and the square of the lowest.
  std::vector<PackedLocation> locations;
  const TileNumbering* upper = nullptr;
};

}  // namespace miner
