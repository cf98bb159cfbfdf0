// Moves within a slice, for many king placements at once. Late in a solve few words of a tile
// change, so these kernels touch only the cache lines that hold the words they are given.
#pragma once

#include <span>

#include "solver/tile.h"

namespace miner {

// Part of a tile. Outside `words`, a set of White king squares, the content is unspecified.
struct TilePart {
  Tile tile;
  Bitboard words;
};

// Where a piece move leads.
struct Neighbour {
  const Tile* tile;
  Bitboard path;      // Neither king may stand here.
  Bitboard words;     // Of the origin: those worth reading. AddPieceMoves alone uses it.
  Symmetry symmetry;  // From the origin's orientation to that of `tile`.
};

// Makes `part` those of `candidates`, within its words, with no king step into `targets`.
void KeepWithoutKingStep(TilePart& part, const Tile& candidates, const Tile& targets, Color mover);

// Drops the placements that have a move into a neighbour.
void DropPieceMoves(TilePart& part, std::span<const Neighbour> neighbours);

// Adds, at least within `words`, the placements with a king step into `targets`.
void AddKingSteps(Tile& origins, const Tile& targets, Color mover, Bitboard words);

// Adds the placements that have a move into a neighbour.
void AddPieceMoves(Tile& origins, std::span<const Neighbour> neighbours);

// Narrows `part` to what `open` holds and takes that out of `open`. Returns the words that this
// leaves empty.
Bitboard TakeFrom(Tile& open, TilePart& part);

}  // namespace miner
