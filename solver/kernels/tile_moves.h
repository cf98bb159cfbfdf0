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
struct Successor {
  const Tile* tile;
  Bitboard path;      // Neither king may stand here.
  Symmetry symmetry;  // From the origin's orientation to that of `tile`.
};

// A tile to be compared with another, and the words in which they turn out to share a bit.
struct TileOverlap {
  const Tile* tile;
  std::uint64_t words;
};

// Makes `part` those of `candidates`, within its words, with no king step into `targets`.
void KeepWithoutKingStep(TilePart& part, const Tile& candidates, const Tile& targets, Color mover);

// Drops the placements that have a move into a successor.
void DropPieceMoves(TilePart& part, std::span<const Successor> successors);

// Makes `part`, within its words, the placements with a king step into `targets`.
void FindKingSteps(TilePart& part, const Tile& targets, Color mover);

// Adds the placements that have a move into a successor.
void AddPieceMoves(Tile& origins, const Successor& successor);

// Compares `tile`, in at least the given words, with each of the others.
void FindOverlaps(const Tile& tile, Bitboard words, std::span<TileOverlap> others);

}  // namespace miner
