// A submission is a numbered folder under slurm/ in the data folder: tasks, the scripts that run
// them, and a mark for each that is done. docs/formats.md describes it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "workbench/cluster/task.h"

namespace miner {

// Tasks of one round that ask for the same memory.
struct JobArray {
  std::size_t round = 0;
  std::size_t first_task = 0;   // Tasks are numbered through all arrays.
  std::vector<double> seconds;  // By task.
  std::uint64_t memory_bytes = 0;
};

struct Submission {
  int number = 0;
  std::filesystem::path folder;
  std::string job_name;  // Of all its jobs, and of no others.
  std::string title;
  Rules rules = Rules::kCodex;
  std::vector<JobArray> arrays = {};

  [[nodiscard]] std::size_t TaskCount() const;
  [[nodiscard]] bool Has(const std::string& file) const;
  [[nodiscard]] bool IsDone(std::size_t task) const { return Has(DoneMark(task)); }

  absl::Status Save() const;
  absl::Status SaveTask(std::size_t task, const ClusterTask& work) const;
  [[nodiscard]] absl::StatusOr<std::vector<TaskAction>> LoadTask(std::size_t task) const;
  absl::Status MarkDone(std::size_t task, std::uint64_t solved_slices, double seconds) const;

  // Shell text for the option by which Slurm's commands reach its jobs: nothing, unless they went
  // to another cluster.
  [[nodiscard]] std::string ClusterOption() const;

  // Names within the folder.
  [[nodiscard]] static std::string DoneMark(std::size_t task);
  [[nodiscard]] static std::string Script(std::size_t array);
  [[nodiscard]] static std::string Log(std::size_t array, const std::string& index);
  static constexpr const char* kSubmitScript = "submit.sh";
  static constexpr const char* kLastScript = "last.sh";
  static constexpr const char* kLastLog = "logs/last.log";
  static constexpr const char* kSubmittedMark = "submitted";  // Names that cluster, if any.
  static constexpr const char* kCancelledMark = "cancelled";
  static constexpr const char* kFinishedMark = "finished";
  static constexpr const char* kResult = "result.txt";
};

// Makes its folder, under the next number.
absl::StatusOr<Submission> NewSubmission(const std::filesystem::path& data_dir);
// Ascending.
[[nodiscard]] std::vector<int> SubmissionNumbers(const std::filesystem::path& data_dir);
// Without a number, the latest that was submitted, or else the latest.
absl::StatusOr<Submission> OpenSubmission(const std::filesystem::path& data_dir,
                                          std::optional<int> number);

}  // namespace miner
