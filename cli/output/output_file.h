// The one place where results become a file: whole, or not at all.
#pragma once

#include <filesystem>
#include <functional>
#include <initializer_list>
#include <iosfwd>
#include <span>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "cli/parsing/options.h"

namespace miner {

// Finds a mistyped path before long work rather than after it. Changes nothing.
absl::Status CheckOutputPath(const std::string& path);

// Refuses one file named for two formats. Empty paths are formats that were not asked for.
absl::Status CheckDistinctOutputs(std::initializer_list<std::string> paths);

// Refuses an output that is, under any name, a file that miner reads: one that an option names,
// that of standard input, a table, or a database of the data folder.
absl::Status CheckOutputsSpareInputs(std::span<const Option> options,
                                     const std::filesystem::path& data_dir);

// Replaces the file only once all is written; after an error the old one is intact. "-" is
// standard output. A pipe, a device or an open stream such as /dev/stdout is added to.
absl::Status WriteOutputFile(const std::string& path,
                             const std::function<absl::Status(std::ostream&)>& write);
absl::Status WriteOutputFile(const std::string& path, std::string_view text);

}  // namespace miner
