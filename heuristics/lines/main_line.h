// A solution as the finder gives it: its moves, and how each of White's stands.
#pragma once

#include <optional>
#include <vector>

#include "chess/play/move.h"
#include "chess/play/position.h"
#include "heuristics/moves/tolerance.h"
#include "solver/probing/move_values.h"

namespace miner {

struct LineMove {
  Move move;
  Standing standing = Standing::kDefence;

  [[nodiscard]] bool IsUnique() const { return miner::IsUnique(standing); }
};

struct MainLine {
  Standing key = Standing::kUndecided;  // That of the first move, or kCook.
  // Empty unless the key is sound; otherwise it begins and ends with a move of the winner.
  std::vector<LineMove> moves;
  // Both count to the end of the first phase, its zeroing move included. An only move is unique
  // too.
  int only_moves = 0;
  int unique_moves = 0;
  bool undecided = false;  // A test ran out of budget, so the counts may be too low.
  // Further main lines, each from the start. A move of the loser's parts them from those before.
  std::vector<std::vector<LineMove>> others = {};
  // How like a composer's the first line is, by TasteInLines. Nothing if it was not chosen by that.
  std::optional<double> merit = std::nullopt;
};

}  // namespace miner
