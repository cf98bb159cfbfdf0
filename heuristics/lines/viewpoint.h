// A way of looking at the board. Searches break ties by the order of squares, so they all look at a
// position upright: then its mirror image gets the mirrored line.
#pragma once

#include <vector>

#include "chess/play/game.h"
#include "chess/play/symmetry.h"
#include "heuristics/lines/main_line.h"

namespace miner {

class Viewpoint {
 public:
  Viewpoint() = default;
  [[nodiscard]] static Viewpoint Upright(const Position& position);
  // The same, with the colours swapped if that makes White the side to move.
  [[nodiscard]] static Viewpoint OfMover(const Position& position) {
    return OfSide(position.turn(), position);
  }

  // Upright, and with `side` as White.
  [[nodiscard]] static Viewpoint OfSide(Color side, const Position& position);
  // That, without turning the board otherwise.
  [[nodiscard]] static Viewpoint OfSide(Color side);

  [[nodiscard]] bool swaps_colors() const { return swaps_colors_; }

  // The viewpoint that restores what this one has turned.
  [[nodiscard]] Viewpoint Back() const;

  [[nodiscard]] Position operator()(const Position& position) const;
  [[nodiscard]] Move operator()(const Move& move) const { return OfSquares()(move); }
  [[nodiscard]] std::vector<Move> operator()(std::vector<Move> moves) const;
  // Nodes keep their numbers.
  [[nodiscard]] Game operator()(const Game& game) const;

  // For anything with a member `move`.
  template <typename Step>
  void Turn(std::vector<Step>& line) const {
    for (Step& step : line) step.move = (*this)(step.move);
  }
  void Turn(MainLine& line) const {
    Turn(line.moves);
    for (std::vector<LineMove>& other : line.others) Turn(other);
  }

 private:
  [[nodiscard]] Symmetry OfSquares() const {
    return swaps_colors_ ? Symmetry::MirrorRanks().Then(symmetry_) : symmetry_;
  }

  bool swaps_colors_ = false;  // This comes first.
  Symmetry symmetry_;
};

}  // namespace miner
