#include "miner/family/tile_queries.h"

#include <map>

namespace miner {
namespace {

absl::StatusOr<Settlement> Ask(Bounds& bounds, std::span<const Slice> slices,
                               decltype(Query::positions) list, const TileQuestion& question) {
  const ByColor<bool> attackers = {
      {question.winner != Color::kBlack, question.winner != Color::kWhite}};
  return bounds.Refine(
      {slices, list, question.metric, attackers, question.task, question.most_rounds},
      question.most_tiles);
}

}  // namespace

absl::StatusOr<Settlement> RefineFamily(Bounds& bounds, const FamilyTiles& tiles,
                                        std::span<const Color> to_move,
                                        const TileQuestion& question) {
  const auto list = [&](const Slice& slice, Query::TileVisit visit) {
    tiles.VisitSlice(slice, [&](const Board& men, const Tile& kings) {
      for (const Color turn : to_move) visit(men, turn, kings);
    });
  };
  return Ask(bounds, tiles.slices(), list, question);
}

absl::StatusOr<Settlement> RefineTiles(Bounds& bounds, std::span<const PlacedTile> tiles,
                                       std::span<const Color> to_move,
                                       const TileQuestion& question) {
  std::map<Slice, std::vector<const PlacedTile*>> by_slice;
  for (const PlacedTile& tile : tiles) by_slice[Slice::Of(tile.men)].push_back(&tile);
  std::vector<Slice> slices;
  slices.reserve(by_slice.size());
  for (const auto& [slice, placed] : by_slice) slices.push_back(slice);
  const auto list = [&](const Slice& slice, Query::TileVisit visit) {
    for (const PlacedTile* tile : by_slice.at(slice)) {
      for (const Color turn : to_move) visit(tile->men, turn, tile->kings);
    }
  };
  return Ask(bounds, slices, list, question);
}

}  // namespace miner
