// All that bounds prove of one position: its result as far as it is known, and every move's.
#pragma once

#include <cstdint>
#include <vector>

#include "solver/bounds/bounded_prober.h"

namespace miner {

struct EnclosedMove {
  Move move;
  Enclosure enclosure;        // For the side that plays it, the move itself included.
  bool is_only_move = false;  // There are other moves, and none can keep the result.
};

struct ProvedPosition {
  Position position;
  Rules rules;
  Enclosure enclosure = {};
  std::vector<EnclosedMove> moves = {};  // Best first.
  std::uint64_t spent = 0;               // Of the budget.
  bool is_over_budget = false;           // A larger one would go on with the results.

  // Whether anything at all is proved.
  [[nodiscard]] bool HasNews() const;
};

// The budget goes first to the result, then to the moves that may keep it, then to the DTZ.
absl::StatusOr<ProvedPosition> ProveInFull(BoundedProber& prober, const Position& position);

}  // namespace miner
