// The three steps of a ply, each for one block. They say whether they found anything. While threads
// share a slice, CommitWins must not run beside the other two: it alone changes the unwon plane.
#pragma once

#include "solver/attack.h"

namespace miner {

// Decides the defender's marked positions that no longer have a move into the unwon ones.
bool FindLosses(Attack& attack, std::size_t block, Plies ply);

// Adds to the gained plane the unwon positions, in any block, with a move into this block's losses.
bool FindWins(Attack& attack, std::size_t block, Plies ply);

// Takes the gained positions out of the unwon ones, and marks their predecessors in any block.
bool CommitWins(Attack& attack, std::size_t block, Plies ply);

}  // namespace miner
