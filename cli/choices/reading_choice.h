// --encoding and --language, for the commands that read a file or a typed position.
#pragma once

#include "chess/notation/reading_options.h"
#include "cli/parsing/options.h"

namespace miner {

void DeclareEncodingOption(Options& options, ReadingOptions& reading);
// Both options.
void DeclareReading(Options& options, ReadingOptions& reading);

}  // namespace miner
