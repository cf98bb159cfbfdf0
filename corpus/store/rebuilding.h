// What the corpus derives from the games of its entries, derived again. A damaged entry is passed
// over: it is reported when it is read.
#pragma once

#include "platform/sqlite/database.h"

namespace miner {

// These two belong in a transaction.
absl::Status RebuildIndex(Database& database);
// A later miner may find a task, a name or a main line where an earlier one did not, and must
// still know the study when it is imported again.
absl::Status RefreshHeadings(Database& database);

// Writes nothing to the file. The new index hides the file's until the database is closed.
absl::Status BuildTemporaryIndex(Database& database);

absl::StatusOr<bool> IndexAgreesWithEntries(Database& database);

}  // namespace miner
