// Slurm is driven through its own commands, and those through the shell.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "platform/shell_word.h"
#include "solver/progress.h"

namespace miner {

[[nodiscard]] std::string ShellWords(std::span<const std::string> words);

// The lines that it prints. If it fails, they are the error.
absl::StatusOr<std::vector<std::string>> RunInShell(const std::string& command,
                                                    const Progress* progress);

}  // namespace miner
