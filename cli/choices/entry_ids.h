// Entries of the corpus, named on the command line by their numbers.
#pragma once

#include <vector>

#include "cli/parsing/options.h"
#include "corpus/entry.h"

namespace miner {

// A number that is given twice counts once.
Field& DeclareEntryIds(Options& options, std::vector<EntryId>& ids);

}  // namespace miner
