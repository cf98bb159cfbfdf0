#include "miner/family/tile_sample.h"

#include <algorithm>
#include <numeric>
#include <random>

#include "miner/family/family_tiles.h"
#include "miner/family/orientation.h"

namespace miner {
namespace {

Position NthPosition(const PlacedTile& tile, std::uint64_t index, Color to_move) {
  Bitboard whites = tile.kings.WhiteKings();
  for (;; whites = whites.Without(whites.First())) {
    const auto count = static_cast<std::uint64_t>(tile.kings.BlackKings(whites.First()).Count());
    if (index < count) break;
    index -= count;
  }
  Bitboard blacks = tile.kings.BlackKings(whites.First());
  for (; index > 0; --index) blacks = blacks.Without(blacks.First());
  return PositionAt(tile.men, whites.First(), blacks.First(), to_move);
}

}  // namespace

void SortTiles(std::vector<PlacedTile>& tiles) {
  // By number, since a tile is large to exchange.
  std::vector<std::size_t> order(tiles.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, ComesBefore,
                    [&tiles](std::size_t i) -> const Board& { return tiles[i].men; });
  std::vector<PlacedTile> sorted;
  sorted.reserve(tiles.size());
  for (const std::size_t i : order) sorted.push_back(tiles[i]);
  tiles = std::move(sorted);
}

std::uint64_t CountPositions(std::span<const PlacedTile> tiles) {
  std::uint64_t count = 0;
  for (const PlacedTile& tile : tiles) count += static_cast<std::uint64_t>(tile.kings.Count());
  return count;
}

std::vector<Position> SamplePositions(std::span<const PlacedTile> tiles, Color to_move,
                                      std::uint64_t wanted, std::uint64_t seed) {
  const std::uint64_t total = CountPositions(tiles);
  wanted = std::min(wanted, total);
  std::mt19937_64 random(seed);
  std::vector<Position> sample;
  sample.reserve(wanted);
  std::uint64_t passed = 0;
  for (std::uint64_t stretch = 0; stretch < wanted; ++stretch) {
    const std::uint64_t first = stretch * total / wanted;
    const std::uint64_t index = first + random() % ((stretch + 1) * total / wanted - first);
    while (passed + CountPositions(tiles.first(1)) <= index) {
      passed += CountPositions(tiles.first(1));
      tiles = tiles.subspan(1);
    }
    sample.push_back(NthPosition(tiles.front(), index - passed, to_move));
  }
  return sample;
}

}  // namespace miner
