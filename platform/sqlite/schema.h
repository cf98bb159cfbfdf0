// Opens a database whose tables have a version: makes it, or brings it up to date.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>

#include "platform/sqlite/database.h"

namespace miner {

struct Schema {
  std::int32_t application_id = 0;
  // Script n takes a file from version n to n + 1. To change the schema, add one; never edit one.
  std::span<const char* const> steps;
  // Runs after the scripts, in their transaction. `version` is the one before; 0 for a new file.
  std::function<absl::Status(Database&, std::size_t version)> complete = {};
  // Whether an older file that cannot be written is of use as it is: see Database::Version.
  bool reads_older_versions = false;
};

// False only if there is surely none: a folder that cannot be read is an error.
absl::StatusOr<bool> DatabaseExists(const std::filesystem::path& path);

// A missing file is made, with its folder, and appears whole or not at all; so a file without
// tables has been cut short, and is refused. So is one of a later version or of another
// application. An older one is migrated, all or nothing. An empty path gives a database in memory.
// A file, new or old, is kept from other users.
absl::StatusOr<Database> OpenDatabase(const std::filesystem::path& path, const Schema& schema,
                                      const Patience& patience = {});

}  // namespace miner
