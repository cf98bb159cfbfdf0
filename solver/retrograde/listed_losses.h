// The defender's half of a ply, where the wins before it are few.
#pragma once

#include "solver/retrograde/attack.h"

namespace miner {

// Tries the pending positions with a move into a listed win, and empties that list.
void FindLossesByList(Attack& attack, const Movers& defenders, Plies ply);

}  // namespace miner
