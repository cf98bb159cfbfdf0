// The stages of the solver's play in a line, as its moves show them. He moves first.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "chess/play/position.h"

namespace miner {

struct PlanStage {
  enum class Kind : std::uint8_t {
    kOpposition,
    kDistantOpposition,
    kOutflanking,  // His king goes forward, past the other, straight after an opposition.
    kKingWalk,     // Three moves or more in a row.
    kChecks,       // Two or more in a row.
    kGain,         // He takes a man, and does not lose his own at once.
    kQueening,
    kCounterplay,  // The one move of the other side's: see IsCounterplay.
  };

  Kind kind;
  std::size_t first;  // Plies.
  std::size_t last;
};

// In the order of the play.
[[nodiscard]] std::vector<PlanStage> StagesOf(const Position& start, std::span<const Move> line);

// The one man that the side to move can move. He must have a move.
[[nodiscard]] Move FirstLegalMove(const Position& position);

}  // namespace miner
