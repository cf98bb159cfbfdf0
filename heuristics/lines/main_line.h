// A candidate's main line: the winner's unique moves against the DTZ-optimal defence that demands
// the most unique moves, then the most only moves. It stops where the winner has a choice
// that is not tolerated.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "absl/status/statusor.h"
#include "chess/play/move.h"
#include "chess/play/position.h"
#include "heuristics/moves/tolerance.h"
#include "solver/probing/prober.h"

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
};

enum class LineExtent : std::uint8_t {
  kFirstPhase,  // Needs the DTZ of the position's own slice, and only results below it.
  kAllPhases,   // Needs the DTZ of every slice that the line enters.
};

// Remembers what it has judged, since the lines of one family soon run together: use one finder for
// a whole pool. Thread-safe, and no result depends on the order of the calls.
class MainLineFinder {
 public:
  explicit MainLineFinder(Prober& prober, WorkBudget budget = {},
                          Tolerance tolerance = Tolerance::Strict());
  ~MainLineFinder();

  // The side to move must win. The counts, and the first phase's moves, are the same for any
  // extent.
  absl::StatusOr<MainLine> Find(const Position& position,
                                LineExtent extent = LineExtent::kFirstPhase);

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace miner
