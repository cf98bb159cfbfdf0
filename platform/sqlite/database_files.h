// A database on the disk: its own file, and the journal that SQLite keeps beside it.
#pragma once

#include <filesystem>

#include "absl/status/status.h"

namespace miner {

// Takes all rights from other users, where the system has such rights and lets us. A new journal
// gets those of its database.
void KeepDatabasePrivate(const std::filesystem::path& path);

// For a database that is gone, or is about to be replaced. SQLite would play the journal that a
// killed writer has left into whichever file next has the name.
absl::Status RemoveJournalOf(const std::filesystem::path& path);

}  // namespace miner
