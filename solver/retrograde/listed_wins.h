// The attacker's half of a ply, where the losses before it are few.
#pragma once

#include "solver/retrograde/attack.h"

namespace miner {

// Takes back each of the attacker's moves from each listed loss, and empties the list.
void FindWinsByList(Attack& attack, const Movers& attackers, WordList& losses, Plies ply);

}  // namespace miner
