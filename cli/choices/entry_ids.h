// Entries of the corpus, named on the command line by their numbers.
#pragma once

#include <vector>

#include "cli/parsing/options.h"
#include "corpus/entry.h"

namespace miner {

// A number that is given twice counts once.
Field& DeclareEntryIds(Options& options, std::vector<EntryId>& ids);

// For the commands that show entries.
void DeclareAddingDepths(Options& options, bool& adds_depths);

}  // namespace miner
