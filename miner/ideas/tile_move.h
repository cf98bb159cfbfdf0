// One move of a placement of the men, made in all placements of the kings at once.
#pragma once

#include <cstddef>
#include <cstdint>

#include "miner/mining/tile_graph.h"
#include "solver/values/tile.h"

namespace miner {

// Tiles are in the orientation of the move's own node, whichever end of it they are about.
class TileMove {
 public:
  // The edges of the node, then the steps of the king: each direction for White, all as one for
  // Black.
  [[nodiscard]] static std::size_t CountAt(const TileGraph::Node& node, Color mover) {
    return node.edges[mover].size() + (mover == Color::kWhite ? kDirections : 1);
  }
  TileMove(const TileGraph& graph, std::uint32_t node, Color mover, std::size_t number);

  [[nodiscard]] TileGraph::Link target() const { return edge_.target; }
  // A king's has no squares.
  [[nodiscard]] Move Outline() const;
  [[nodiscard]] Board MenAfter() const;
  // A double step beside an enemy pawn.
  [[nodiscard]] bool MayAllowEnPassant() const;

  // Where White's king stands after a move of White's.
  [[nodiscard]] Square WhiteKingAfter(Square king) const;
  // From a tile of the target's node.
  [[nodiscard]] Tile Seen(const Tile& of_target) const;

  // Both take legal positions, and leave it to the caller to keep the legal ones of what they give.
  [[nodiscard]] Tile Origins(const Tile& targets) const;
  [[nodiscard]] Tile Images(const Tile& sources) const;

  // The targets in which the man has landed on one of these squares.
  [[nodiscard]] Tile Landings(Bitboard squares) const;
  // The legal moves that it stands for in one position.
  [[nodiscard]] bool Is(const Move& move) const;

 private:
  static constexpr std::size_t kDirections = 8;

  const TileGraph* graph_;
  const Board* men_;
  Color mover_;
  bool is_king_step_;
  TileGraph::Edge edge_;
  int files_ = 0;  // Of a step of White's king.
  int ranks_ = 0;
};

}  // namespace miner
