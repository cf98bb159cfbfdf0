// Entries of the corpus on standard output, each as soon as it is read.
#pragma once

#include "cli/commands/context.h"
#include "reports/text/entries_view.h"

namespace miner {

absl::Status PrintEntries(Context& context, SearchRequest request, EntriesView& view);

}  // namespace miner
