// What a user can do when tables are refused, in terms of the command line.
#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "absl/status/status.h"
#include "cli/parsing/options.h"

namespace miner {

// The error's message, and for a refusal its remedy among `options`, which are the command's own.
// A data folder that keeps the user out has a remedy too.
[[nodiscard]] std::string WithAdvice(const absl::Status& error, std::span<const Option> options,
                                     const std::filesystem::path& data_dir);

}  // namespace miner
