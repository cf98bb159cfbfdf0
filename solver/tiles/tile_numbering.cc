#include "solver/tiles/tile_numbering.h"

#include <algorithm>
#include <map>
#include <mutex>
#include <numeric>
#include <span>

#include "solver/tiles/kept_memory.h"

namespace miner {
namespace {

using SlotOrder = std::vector<std::size_t>;

bool HasUpperNumbering(const PieceGrouping& grouping) {
  return grouping.first_like_slot.size() > kManyPieces;
}

std::uint64_t LocationCount(const PieceGrouping& grouping) {
  return HasUpperNumbering(grouping) ? 64 * grouping.Upper().TileCount()
                                     : std::uint64_t{1} << (6 * grouping.first_like_slot.size());
}

// The orders of the slots that exchange like pieces only. An upper numbering sees to all but which
// piece is the lowest.
std::vector<SlotOrder> Relabellings(const PieceGrouping& grouping) {
  const auto& likes = grouping.first_like_slot;
  std::vector<SlotOrder> orders;
  SlotOrder order(likes.size());
  std::iota(order.begin(), order.end(), 0);
  do {
    const bool keeps_kinds = std::ranges::equal(
        order, likes, [&](std::size_t slot, std::size_t like) { return likes[slot] == like; });
    if (keeps_kinds &&
        (!HasUpperNumbering(grouping) || std::is_sorted(order.begin() + 1, order.end())))
      orders.push_back(order);
  } while (std::next_permutation(order.begin(), order.end()));
  return orders;
}

std::size_t ImageOf(std::uint32_t placement, Symmetry symmetry, const SlotOrder& order) {
  std::size_t image = 0;
  for (std::size_t slot = 0; slot < order.size(); ++slot)
    image |= symmetry(SquareAt(placement, order[slot])).index() << (6 * slot);
  return image;
}

// The placement with the least entry in `locations` stands for its class.
TileNumbering Number(const PieceGrouping& grouping) {
  const std::size_t slots = grouping.first_like_slot.size();
  const std::vector<SlotOrder> relabellings = Relabellings(grouping);
  TileNumbering numbering;
  const TileNumbering* const upper = numbering.upper =
      HasUpperNumbering(grouping) ? &TileNumbering::For(grouping.Upper()) : nullptr;
  numbering.placements.reserve(grouping.TileCount());
  numbering.own_symmetries.reserve(grouping.TileCount());
  numbering.locations.resize(LocationCount(grouping));
  std::vector<bool> is_numbered(numbering.locations.size());
  for (std::uint32_t entry = 0; entry < numbering.locations.size(); ++entry) {
    const std::uint32_t placement =
        upper == nullptr ? entry : upper->placements[entry >> 6] << 6 | (entry & 63);
    if (is_numbered[entry] || SquaresOf(placement, slots).Count() != static_cast<int>(slots))
      continue;
    const std::size_t tile = numbering.placements.size();
    unsigned own = 0;
    for (const Symmetry symmetry : std::span(kSymmetries).first(grouping.symmetries)) {
      for (const SlotOrder& order : relabellings) {
        std::size_t image = ImageOf(placement, symmetry, order);
        Symmetry turn = symmetry;
        if (upper != nullptr) {
          const PackedLocation rest = upper->locations[image >> 6];
          image = rest.tile() << 6 | rest.symmetry()(Square::FromIndex(image & 63)).index();
          turn = symmetry.Then(rest.symmetry());
        }
        if (image == entry) own |= 1U << turn.index();
        if (is_numbered[image]) continue;
        is_numbered[image] = true;
        numbering.locations[image] = PackedLocation({tile, turn.Inverse()});
      }
    }
    numbering.placements.push_back(placement);
    numbering.own_symmetries.push_back(static_cast<std::uint8_t>(own & ~1U));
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

// Burnside's lemma: the classes number the mean of the placements that each symmetry fixes.
std::uint64_t CountTiles(std::span<const int> groups, bool has_symmetries) {
  const std::uint64_t all = FixedPlacements(groups, 64, 0);
  if (!has_symmetries) return all;
  std::uint64_t by_quarter_turn = groups.empty() ? 1 : 0;
  if (groups.size() == 1 && groups.front() == 4) by_quarter_turn = 16;
  return (all + 3 * FixedPlacements(groups, 0, 32) + 2 * FixedPlacements(groups, 8, 28) +
          2 * by_quarter_turn) /
         8;
}

}  // namespace

PieceGrouping PieceGrouping::Upper() const {
  PieceGrouping upper{{first_like_slot.begin() + 1, first_like_slot.end()}, symmetries};
  for (std::size_t& like : upper.first_like_slot) like -= like > 0 ? 1 : 0;
  return upper;
}

std::uint64_t PieceGrouping::TileCount() const {
  absl::InlinedVector<int, 8> groups;
  for (std::size_t slot = 0; slot < first_like_slot.size(); ++slot) {
    if (first_like_slot[slot] == slot) groups.push_back(0);
    ++groups.back();
  }
  return CountTiles(groups, symmetries > 1);
}

std::uint64_t PieceGrouping::Bytes() const {
  return sizeof(PackedLocation) * LocationCount(*this) + (sizeof(std::uint32_t) + 1) * TileCount();
}

const TileNumbering& TileNumbering::For(const PieceGrouping& grouping) {
  // One that is slow to build must not hold up the others.
  struct Kept {
    std::mutex building;
    TileNumbering numbering;
    KeptMemory memory;
  };
  static std::mutex mutex;
  static std::map<PieceGrouping, Kept> numberings;
  std::unique_lock listing(mutex);
  Kept& kept = numberings[grouping];
  listing.unlock();
  const std::lock_guard lock(kept.building);
  if (kept.numbering.placements.empty()) {
    kept.numbering = Number(grouping);
    kept.memory.Add(grouping.Bytes());
  }
  return kept.numbering;
}

}  // namespace miner
