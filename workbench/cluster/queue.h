// A submission in Slurm's queue: putting it there, watching it, and taking it out.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "workbench/cluster/submission.h"

namespace miner {

struct FailedJob {
  std::filesystem::path log;
  std::string last_words;
};

struct SubmissionStatus {
  enum class State : std::uint8_t { kNotSubmitted, kUnderWay, kFinished, kCancelled, kFailed };

  Submission submission;
  State state = State::kNotSubmitted;
  // Of the tasks. One that is none of these, and has not failed, was never started.
  std::size_t done = 0;
  std::size_t running = 0;
  std::size_t waiting = 0;
  std::vector<FailedJob> failures = {};
  double fraction_done = 0;      // Of the estimated work.
  std::string waiting_for = {};  // Slurm's reason, if nothing runs.
};

// Refuses while any submission from this data folder has jobs, since they would solve the same
// slices.
absl::Status CheckQueueIsClear(const std::filesystem::path& data_dir, const Progress* progress);

absl::Status Submit(const Submission& submission, const Progress* progress);
absl::StatusOr<SubmissionStatus> StatusOf(const Submission& submission, const Progress* progress);
// Gives the number of jobs that were in the queue.
absl::StatusOr<std::size_t> Cancel(const Submission& submission, const Progress* progress);

// For the last job: removes the drafts that killed tasks have left. Fails unless every task is
// done.
absl::Status TidyUp(const Submission& submission, const std::filesystem::path& data_dir);

}  // namespace miner
