// All that the tables say about one position: its value, every move's, and best play to the end.
#pragma once

#include <optional>
#include <vector>

#include "solver/probing/prober.h"
#include "solver/values/rounded_dtz.h"

namespace miner {

// A value under DTZ, and under DTM if that was asked for. Both have the same outcome.
struct Depths {
  Value dtz;
  std::optional<Value> dtm;
  std::optional<RoundedDtz> rounded_dtz = std::nullopt;  // Only where there are no exact depths.
};

struct ProbedMove {
  Move move;
  Depths depths;                     // For the side that plays it, the move itself included.
  bool is_only_move = false;         // There are other moves, and none keeps the outcome.
  bool is_uniquely_optimal = false;  // There are other moves, and none is as good in depth.
};

struct ProbedPosition {
  Position position;
  Rules rules;
  Depths depths;
  std::vector<ProbedMove> moves;  // Best first.
  std::vector<ProbedMove> line;   // Best play by both sides until the game ends; none for a draw.
  bool has_exact_depths = true;   // Otherwise the values, from Syzygy files, are outcomes alone.
  bool line_is_cut = false;       // It stops at a phase whose DTZ is out of reach.
};

// Moves are ordered, and the line chosen, by `metric`: DTZ or DTM. The position's value and its
// moves' allow for its halfmove clock; the line is that of a fresh clock.
absl::StatusOr<ProbedPosition> ProbeInFull(Prober& prober, const Position& position, Metric metric);

}  // namespace miner
