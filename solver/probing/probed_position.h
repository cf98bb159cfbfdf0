// All that an oracle says about one position: its value, every move's, and best play to the end.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "solver/probing/move_values.h"
#include "solver/values/rounded_dtz.h"

namespace miner {

struct Evaluation {
  Knowledge known = {};                                  // Its depth is the DTZ.
  std::optional<Value> dtm = std::nullopt;               // If that was asked for.
  std::optional<RoundedDtz> rounded_dtz = std::nullopt;  // Only where there are no exact depths.
};

struct ProbedMove {
  Move move;
  Evaluation evaluation = {};        // For the side that plays it, the move itself included.
  bool is_only_move = false;         // There are other moves, and none can keep the outcome.
  bool is_uniquely_optimal = false;  // There are other moves, and none can be as good in depth.
};

// The position's value and its moves' allow for its halfmove clock; the line is that of a fresh
// clock.
struct ProbedPosition {
  Position position;
  Rules rules;
  // An answer with every depth counts as one of tables, whatever gave it. Syzygy files give results
  // alone, and proofs may leave anything open.
  Source source = Source::kTables;
  Evaluation evaluation = {};
  std::vector<ProbedMove> moves = {};  // Best first.
  std::vector<ProbedMove> line =
      {};                       // Best play by both sides until the game ends; none for a draw.
  bool line_is_cut = false;     // It stops at a phase whose DTZ is out of reach.
  std::uint64_t spent = 0;      // On proofs.
  bool is_over_budget = false;  // A larger one would go on with the results.
  std::string remote = {};      // The address of remote tables, if they gave any result.

  // Whether anything at all is known.
  [[nodiscard]] bool HasNews() const;
};

// Exact under `metric`, or refused. It has no line.
absl::StatusOr<ProbedPosition> ProbeMoves(Oracle& oracle, const Position& position, Metric metric);

// The same with the line. Moves are ordered, and the line chosen, by `metric`: DTZ or DTM.
absl::StatusOr<ProbedPosition> ProbeInFull(Oracle& oracle, const Position& position, Metric metric);

// What is known of the position and its moves without a new proof. It has no line.
absl::StatusOr<ProbedPosition> LookAtMoves(Oracle& oracle, const Position& position);

// As much as the oracle's budget proves: first the result, then the moves that may keep it, then
// the DTZ. It has no line.
absl::StatusOr<ProbedPosition> ProveInFull(Oracle& oracle, const Position& position);

}  // namespace miner
