// Moves the news of a ply between the planes, where sweeps want them, and the lists.
#pragma once

#include "solver/retrograde/attack.h"

namespace miner {

// What does not fit the list is marked, or put in the plane. Thread-safe.
void AddWins(Attack& attack, std::span<const ListedWord> wins);
void AddLosses(Attack& attack, PlyLosses& losses, std::span<const ListedWord> lost);

void UnlistWins(Attack& attack);
void UnlistLosses(Attack& attack, PlyLosses& losses);

// Notes whether the plane has any, and whether they are few.
void CountLosses(PlyLosses& losses);
// They must be few.
void ListLosses(Attack& attack, PlyLosses& losses);

// Calls `work` for parts of a list, on all threads if it is long enough.
void ShareOutWords(const Attack& attack, const WordList& list,
                   absl::FunctionRef<void(std::span<const ListedWord>)> work);

}  // namespace miner
