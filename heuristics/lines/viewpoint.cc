#include "heuristics/lines/viewpoint.h"

namespace miner {

Viewpoint Viewpoint::Upright(const Position& position) {
  Viewpoint viewpoint;
  viewpoint.symmetry_ = UprightSymmetry(position);
  return viewpoint;
}

Viewpoint Viewpoint::OfSide(Color side, const Position& position) {
  Viewpoint viewpoint = OfSide(side);
  viewpoint.symmetry_ = UprightSymmetry(viewpoint(position));
  return viewpoint;
}

Viewpoint Viewpoint::OfSide(Color side) {
  Viewpoint viewpoint;
  viewpoint.swaps_colors_ = side == Color::kBlack;
  return viewpoint;
}

Viewpoint Viewpoint::Back() const {
  Viewpoint back = *this;
  back.symmetry_ = OfSquares().Inverse();
  if (swaps_colors_) back.symmetry_ = Symmetry::MirrorRanks().Then(back.symmetry_);
  return back;
}

Position Viewpoint::operator()(const Position& position) const {
  const Position colored = swaps_colors_ ? SwapColors(position) : position;
  return symmetry_.IsIdentity() ? colored : symmetry_(colored);
}

std::vector<Move> Viewpoint::operator()(std::vector<Move> moves) const {
  for (Move& move : moves) move = (*this)(move);
  return moves;
}

Game Viewpoint::operator()(const Game& game) const {
  Game turned((*this)(game.start()));
  for (const Tag& tag : game.tags()) turned.SetTag(tag.name, tag.value);
  turned.notes(Game::kRoot) = game.notes(Game::kRoot);
  for (std::size_t index = 1; index < game.NodeCount(); ++index) {
    const Game::Node node = Game::NodeAt(index);
    turned.notes(turned.AddMove(game.parent(node), (*this)(game.move(node)))) = game.notes(node);
  }
  return turned;
}

}  // namespace miner
