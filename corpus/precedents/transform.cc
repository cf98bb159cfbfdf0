#include "corpus/precedents/transform.h"

#include <algorithm>

namespace miner {

std::optional<Board> Transform::operator()(const Board& board) const {
  const std::optional<Board> shifted = Shifted(board, shift);
  if (!shifted) return std::nullopt;
  const Board reflected = symmetry(*shifted);
  return reverses_colors ? SwapColors(reflected) : reflected;
}

std::vector<Transform> TransformsBetween(const Position& from, const Position& to, Shift shift) {
  std::vector<Transform> transforms;
  if (from.MenCount() != to.MenCount()) return transforms;
  for (const Symmetry symmetry : SymmetriesOf(from.board())) {
    const Transform transform{shift, symmetry, from.turn() != to.turn()};
    if (transform(from.board()) == to.board()) transforms.push_back(transform);
  }
  return transforms;
}

}  // namespace miner
