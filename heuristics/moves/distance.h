// How far one position lies from another at the least, by counting alone.
#pragma once

#include "chess/play/position.h"
#include "solver/values/slice.h"

namespace miner {

// False only if no captures and pawn moves can turn the one slice into the other.
[[nodiscard]] bool MayLeadTo(const Slice& from, const Slice& to);

// No play between the two positions is shorter.
[[nodiscard]] int FewestPlies(const Position& from, const Position& to);

}  // namespace miner
