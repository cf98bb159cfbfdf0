// From the planes of a tile to the values that a tablebase gives.
#pragma once

#include "solver/syzygy/files.h"
#include "solver/tablebase.h"
#include "solver/tiles/slice_reader.h"

namespace miner {

[[nodiscard]] inline Value ValueIn(const StoredTile& tile, const Position& position) {
  return tile.block->ValueAt(tile.offset, tile.orientation(position.turn()),
                             tile.KingsOf(position.board()));
}

// As Tablebase::VisitTile.
void VisitParts(const TileOutcomes& tile, Tablebase::PartVisit visit);
void VisitParts(const StoredTile& tile, const Board& men, Color to_move, Rules rules, Metric metric,
                Tablebase::PartVisit visit);

}  // namespace miner
