// The small changes that might rid a sketch of its one fault.
#pragma once

#include <vector>

#include "miner/composing/sketch.h"

namespace miner {

// Its newest move is a sacrifice, or one that every study with this finale may need.
[[nodiscard]] bool IsWorthACure(const Sketch& sketch);

// `fault` is a second move that works at the sketch's start. A cure adds a pawn, moves a man by one
// square, or exchanges a piece. It leaves the line playable to the same end, and makes the fault
// illegal or puts a new guard on its square.
[[nodiscard]] std::vector<Sketch> CuresOf(const Sketch& sketch, const Move& fault);

}  // namespace miner
