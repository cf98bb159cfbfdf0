// The whole library as a file that a composer keeps: a line of JSON for each version, tourney
// and amendment, under one that says how many follow. docs/formats.md has the form.
#pragma once

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "workbench/library/whole_library.h"

namespace miner {

[[nodiscard]] std::string BackupFileText(const LibraryContents& contents);

[[nodiscard]] bool IsBackupFile(std::string_view text);

// An error has `name` and the line.
absl::StatusOr<LibraryContents> ParseBackupFile(std::string_view text, const std::string& name);

}  // namespace miner
