#include "miner/ideas/tile_move.h"

#include <algorithm>
#include <cstdlib>

namespace miner {
namespace {

// For one step of the king.
Tile WithWhiteKingFrom(const Tile& tile, int files, int ranks) {
  const auto shift = static_cast<std::size_t>(std::abs(8 * ranks + files));
  const bool is_from_above = 8 * ranks + files > 0;
  Tile moved;
  std::copy_n(&tile.words[is_from_above ? shift : 0], 64 - shift,
              &moved.words[is_from_above ? 0 : shift]);
  std::fill_n(&moved.words[is_from_above ? 64 - shift : 0], shift, 0);
  if (files == 0) return moved;
  for (const Square edge : Bitboard::File(files > 0 ? 7 : 0)) moved.words[edge.index()] = 0;
  return moved;
}

}  // namespace

TileMove::TileMove(const TileGraph& graph, std::uint32_t node, Color mover, std::size_t number)
    : graph_(&graph),
      men_(&graph.nodes()[node].men),
      mover_(mover),
      is_king_step_(number >= graph.nodes()[node].edges[mover].size()),
      edge_(is_king_step_ ? TileGraph::Edge{{node, {}}, {}, {}}
                          : graph.nodes()[node].edges[mover][number]) {
  if (!is_king_step_) return;
  // Of the nine cells around a king, the middle one is no step.
  int cell = static_cast<int>(number - graph.nodes()[node].edges[mover].size());
  if (cell >= 4) ++cell;
  files_ = cell % 3 - 1;
  ranks_ = cell / 3 - 1;
}

Move TileMove::Outline() const {
  Move move{.from = edge_.from, .to = edge_.to};
  if (is_king_step_) return move;
  if (const std::optional<Piece> victim = men_->At(edge_.to)) move.captured = victim->role;
  if (edge_.IsKingCapture()) return move;
  move.role = men_->At(edge_.from).value().role;
  if (move.role == Role::kPawn && Bitboard::BackRanks().Has(edge_.to))
    move.promotion =
        graph_->nodes()[edge_.target.node].men.At(edge_.target.symmetry(edge_.to)).value().role;
  return move;
}

Board TileMove::MenAfter() const {
  return edge_.target.symmetry.Inverse()(graph_->nodes()[edge_.target.node].men);
}

bool TileMove::MayAllowEnPassant() const {
  return std::abs(edge_.to.rank() - edge_.from.rank()) == 2 &&
         men_->Of(Role::kPawn).Has(edge_.from) &&
         (KingAttacks(edge_.to) & Bitboard::Rank(edge_.to.rank()) &
          men_->Of(Piece{Opposite(mover_), Role::kPawn}))
             .Any();
}

Square TileMove::WhiteKingAfter(Square king) const {
  if (is_king_step_) return king.Offset(files_, ranks_).value();
  return edge_.IsKingCapture() ? edge_.to : king;
}

Tile TileMove::Seen(const Tile& of_target) const {
  const Symmetry symmetry = edge_.target.symmetry;
  return symmetry.IsIdentity() ? of_target : Transformed(of_target, symmetry.Inverse());
}

Tile TileMove::Origins(const Tile& targets) const {
  if (is_king_step_)
    return mover_ == Color::kWhite ? WithWhiteKingFrom(targets, files_, ranks_)
                                   : KingSteps(targets, mover_);
  if (edge_.IsKingCapture()) return KingSteps(targets & Landings(Bitboard::All()), mover_);
  return AvoidingSquares(targets, Between(edge_.from, edge_.to));
}

Tile TileMove::Images(const Tile& sources) const {
  if (is_king_step_)
    return mover_ == Color::kWhite ? WithWhiteKingFrom(sources, -files_, -ranks_)
                                   : KingSteps(sources, mover_);
  if (edge_.IsKingCapture()) return KingSteps(sources, mover_) & Landings(Bitboard::All());
  return AvoidingSquares(sources, Between(edge_.from, edge_.to));
}

Tile TileMove::Landings(Bitboard squares) const {
  ByColor<Bitboard> kings = {{Bitboard::All(), Bitboard::All()}};
  if (is_king_step_) {
    kings[mover_] = squares;
  } else if (!squares.Has(edge_.to)) {
    return Tile{};
  } else if (edge_.IsKingCapture()) {
    kings[mover_] = Bitboard::Of(edge_.to);
  }
  return Tile::WithKingsOn(kings[Color::kWhite], kings[Color::kBlack]);
}

bool TileMove::Is(const Move& move) const {
  if (!is_king_step_ && !edge_.IsKingCapture()) return move == Outline();
  if (move.role != Role::kKing || move.IsCapture() == is_king_step_) return false;
  if (!is_king_step_) return move.to == edge_.to;
  return mover_ == Color::kBlack || move.from.Offset(files_, ranks_) == move.to;
}

}  // namespace miner
