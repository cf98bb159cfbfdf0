// The shell scripts of a submission. Slurm does all the scheduling and the retrying.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "workbench/cluster/submission.h"

namespace miner {

// The commands are shell text from the front end. They may use $submission, $threads and
// $memory, and that of a task $task.
struct ScriptChoices {
  std::string task_command;
  std::string tidying_command;     // It must fail unless every task is done.
  std::string final_command = {};  // If any; its output is the submission's result.
  double final_seconds = 0;
  std::vector<std::string> site_options = {};  // For sbatch. They override the scripts' own.
  int threads = 1;
  std::optional<std::uint64_t> most_memory_bytes = std::nullopt;  // For a task's tables.
};

// What a job asks Slurm for, when its task may use so much for tables.
[[nodiscard]] std::uint64_t JobMemoryBytes(std::uint64_t table_bytes);
// What a task may use for tables: one of a few sizes, so that tasks can share an array.
[[nodiscard]] std::uint64_t TableMemoryBytes(const ClusterTask& task, const ScriptChoices& choices);

// Divides the rounds into arrays, and writes the whole folder.
absl::Status WriteSubmission(Submission& submission, std::span<const TaskRound> rounds,
                             const ScriptChoices& choices, const Progress* progress);

}  // namespace miner
