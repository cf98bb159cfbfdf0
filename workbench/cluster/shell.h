// Slurm is driven through its own commands, and those through the shell.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "platform/processes/shell_word.h"
#include "solver/work/progress.h"

namespace miner {

// A command to precede squeue, scancel and scontrol: the user's own defaults for them would hide
// our jobs.
inline constexpr const char* kForgetSlurmDefaults =
    R"(unset SLURM_CLUSTERS $(env | sed -nE 's/^((SQUEUE|SCANCEL)_[A-Z0-9_]*)=.*/\1/p'))";

[[nodiscard]] std::string ShellWords(std::span<const std::string> words);

// The lines that it prints. If it fails, they are the error.
absl::StatusOr<std::vector<std::string>> RunInShell(const std::string& command,
                                                    const Progress* progress);

}  // namespace miner
