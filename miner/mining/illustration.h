// What helps a reader to see why a position is special.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "chess/notation/zugzwang_file.h"
#include "chess/play/game.h"
#include "miner/mining/candidate.h"

namespace miner {

// By the index of a square, the DTZ value with one king moved there. Nothing where that is illegal
// or not proved.
using KingMap = std::array<std::optional<Value>, 64>;

// Another move that keeps the goal, in place of the one at `ply` of a candidate's line.
struct SpareMove {
  std::size_t ply = 0;
  Move move;
  bool is_time_waster = true;  // Otherwise a minor dual.
};

struct Illustration {
  ByColor<KingMap> king_maps = {};
  std::vector<SpareMove> spare_moves = {};
};

absl::StatusOr<Illustration> Illustrate(Oracle& oracle, Goal goal, const Candidate& candidate);

// Best play by `metric` until the game ends; a drawn position has none.
absl::StatusOr<Game> BestPlayGame(Oracle& oracle, const Position& position, Metric metric);

// White passes, and each move of Black's meets its best answer; then each move of White's does.
absl::StatusOr<Game> ZugzwangGame(Oracle& oracle, const Zugzwang& zugzwang);

}  // namespace miner
