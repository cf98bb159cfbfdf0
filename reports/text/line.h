// A line of moves as a person reads it, numbered and with marks such as "!".
#pragma once

#include <span>
#include <string>

#include "chess/play/move.h"
#include "chess/play/position.h"

namespace miner {

struct MarkedMove {
  Move move;
  std::string mark = {};
};

// Such as "1.Kg7! h4 2.Kf6!", or "1...h4 2.Kf6!". It has no line break: see Wrapped.
[[nodiscard]] std::string LineText(const Position& start, std::span<const MarkedMove> moves);

}  // namespace miner
