#include "solver/tiles/tile_index.h"

#include <algorithm>
#include <map>
#include <memory>
#include <mutex>
#include <numeric>
#include <set>

#include "solver/tiles/kept_memory.h"
#include "tbb/concurrent_map.h"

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

// All that a numbering depends on.
struct Grouping {
  std::vector<std::size_t> first_like_slot;  // By slot.
  std::size_t symmetries = 1;

  static Grouping Of(const Material& material) {
    const auto pieces = PiecesBySlot(material);
    Grouping grouping{{}, material.HasPawns() ? 1U : kSymmetries.size()};
    for (const Piece piece : pieces) {
      grouping.first_like_slot.push_back(static_cast<std::size_t>(
          std::find(pieces.begin(), pieces.end(), piece) - pieces.begin()));
    }
    return grouping;
  }

  // The orders of the slots that exchange like pieces only.
  [[nodiscard]] std::vector<std::vector<std::size_t>> Relabellings() const {
    std::vector<std::vector<std::size_t>> orders;
    std::vector<std::size_t> order(first_like_slot.size());
    std::iota(order.begin(), order.end(), 0);
    do {
      if (std::equal(
              order.begin(), order.end(), first_like_slot.begin(),
              [&](std::size_t slot, std::size_t like) { return first_like_slot[slot] == like; })) {
        orders.push_back(order);
      }
    } while (std::next_permutation(order.begin(), order.end()));
    return orders;
  }

  bool operator<(const Grouping& other) const {
    return std::tie(first_like_slot, symmetries) <
           std::tie(other.first_like_slot, other.symmetries);
  }
};

// The least placement of each class stands for it. Stored tables depend on this order.
TileIndex::Numbering Number(const Grouping& grouping, std::size_t tiles) {
  const std::size_t slots = grouping.first_like_slot.size();
  const auto relabellings = grouping.Relabellings();
  TileIndex::Numbering numbering;
  numbering.placements.reserve(tiles);
  numbering.locations.resize(std::size_t{1} << (6 * slots));
  std::vector<bool> is_numbered(numbering.locations.size());
  for (std::uint32_t placement = 0; placement < numbering.locations.size(); ++placement) {
    if (is_numbered[placement] ||
        TileIndex::SquaresOf(placement, slots).Count() != static_cast<int>(slots))
      continue;
    const std::size_t tile = numbering.placements.size();
    numbering.placements.push_back(placement);
    for (const Symmetry symmetry : std::span(kSymmetries).first(grouping.symmetries)) {
      for (const std::vector<std::size_t>& order : relabellings) {
        std::size_t image = 0;
        for (std::size_t slot = 0; slot < slots; ++slot) {
          image |= symmetry(TileIndex::SquareAt(placement, order[slot])).index() << (6 * slot);
        }
        if (!is_numbered[image]) {
          is_numbered[image] = true;
          numbering.locations[image] = PackedLocation({tile, symmetry.Inverse()});
        } else {
          numbering.placements.back() |=
              image == placement ? 1U << (TileIndex::kPlacementBits + symmetry.index()) : 0;
        }
      }
    }
  }
  return numbering;
}

std::uint64_t Choose(int from, int count) {
  if (count > from) return 0;
  std::uint64_t ways = 1;
  for (int i = 1; i <= count; ++i) {
    ways = ways * static_cast<std::uint64_t>(from - count + i) / static_cast<std::uint64_t>(i);
  }
  return ways;
}

// The placements of groups of like pieces that a reflection or half turn maps to themselves, given
// the squares that it fixes and the pairs that it exchanges.
std::uint64_t FixedPlacements(std::span<const int> groups, int squares, int pairs) {
  if (groups.empty()) return 1;
  std::uint64_t ways = 0;
  for (int paired = 0; 2 * paired <= groups.front(); ++paired) {
    const int alone = groups.front() - 2 * paired;
    if (alone > squares) continue;
    ways += Choose(pairs, paired) * Choose(squares, alone) *
            FixedPlacements(groups.subspan(1), squares - alone, pairs - paired);
  }
  return ways;
}

}  // namespace

const TileIndex& TileIndex::For(const Material& material) {
  static tbb::concurrent_map<Material, std::unique_ptr<TileIndex>> indexes;
  if (const auto found = indexes.find(material); found != indexes.end()) return *found->second;

  // One of four pieces is slow to build, and must not hold up the others.
  struct Kept {
    std::mutex building;
    Numbering numbering;
    KeptMemory memory;
  };
  static std::mutex mutex;
  static std::map<Grouping, Kept> numberings;
  const Grouping grouping = Grouping::Of(material);
  std::unique_lock listing(mutex);
  Kept& kept = numberings[grouping];
  listing.unlock();

  const std::lock_guard lock(kept.building);
  if (kept.numbering.placements.empty()) {
    kept.numbering = Number(grouping, TileCount(material));
    kept.memory.Add(BytesOf({&material, 1}));
  }
  std::unique_ptr<TileIndex> index(new TileIndex(material, kept.numbering));
  return *indexes.emplace(material, std::move(index)).first->second;
}

std::uint64_t TileIndex::BytesOf(std::span<const Material> materials) {
  std::set<Grouping> counted;
  std::uint64_t bytes = 0;
  for (const Material& material : materials) {
    if (!counted.insert(Grouping::Of(material)).second) continue;
    bytes += (sizeof(PackedLocation) << (6 * PieceCount(material))) +
             sizeof(std::uint32_t) * TileCount(material);
  }
  return bytes;
}

// Burnside's lemma: the classes number the mean of the placements that each symmetry fixes.
std::uint64_t TileIndex::TileCount(const Material& material) {
  absl::InlinedVector<int, 8> groups;
  for (const Role role : kPieceRoles) {
    for (const Color color : kColors) {
      if (const int count = material.Count(Piece{color, role}); count > 0) groups.push_back(count);
    }
  }
  const std::uint64_t all = FixedPlacements(groups, 64, 0);
  if (material.HasPawns()) return all;
  std::uint64_t by_quarter_turn = groups.empty() ? 1 : 0;
  if (groups.size() == 1 && groups.front() == 4) by_quarter_turn = 16;
  return (all + 3 * FixedPlacements(groups, 0, 32) + 2 * FixedPlacements(groups, 8, 28) +
          2 * by_quarter_turn) /
         8;
}

TileIndex::TileIndex(const Material& material, const Numbering& numbering)
    : pieces_(PiecesBySlot(material)), numbering_(&numbering) {
  assert(pieces_.size() <= kMostPieces);
}

std::optional<Board> TileIndex::Men(std::size_t tile, const Slice& slice) const {
  Board men;
  for (const Color color : kColors) men.Put({color, Role::kPawn}, slice.pawns[color]);
  for (std::size_t slot = 0; slot < pieces_.size(); ++slot) {
    const Square square = SquareAt(numbering_->placements[tile], slot);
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
  const PackedLocation location = numbering_->locations[placement];
  return {location.tile(), location.symmetry()};
}

PackedLocation TileIndex::LocateWith(const TileIndex& others, std::size_t tile, Piece piece,
                                     Square square) const {
  const auto shift = 6 * (std::find(pieces_.begin(), pieces_.end(), piece) - pieces_.begin());
  const std::size_t rest = others.numbering_->placements[tile] & ((1U << kPlacementBits) - 1);
  const std::size_t below = rest & ((std::size_t{1} << shift) - 1);
  return numbering_->locations[below | square.index() << shift | (rest - below) << 6];
}

}  // namespace miner
