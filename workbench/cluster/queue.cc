#include "workbench/cluster/queue.h"

#include <map>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "platform/files/draft.h"
#include "platform/status.h"
#include "workbench/cluster/shell.h"

namespace miner {

namespace fs = std::filesystem;

namespace {

struct QueuedJob {
  bool is_waiting;
  std::string reason;
};

// By the name of the script and the index in its array.
using QueuedJobs = std::map<std::pair<std::string, std::string>, QueuedJob>;

// Shell text for squeue or scancel, on the jobs of the submission and no others.
std::string OnJobsOf(const Submission& submission, const char* command) {
  return absl::StrCat(kForgetSlurmDefaults, "; ", command, " ",
                      ShellWord("--name=" + submission.job_name), " ", submission.ClusterOption());
}

absl::StatusOr<QueuedJobs> JobsOf(const Submission& submission, const Progress* progress) {
  QueuedJobs jobs;
  if (!submission.Has(Submission::kSubmittedMark) || submission.Has(Submission::kFinishedMark))
    return jobs;
  MINER_ASSIGN_OR_RETURN(
      const std::vector<std::string> lines,
      RunInShell(OnJobsOf(submission, "squeue --all --noheader --array '--format=%T|%K|%r|%o'"),
                 progress));
  for (const std::string& line : lines) {
    const std::vector<std::string> cells = absl::StrSplit(line, absl::MaxSplits('|', 3));
    if (cells.size() == 4)
      jobs[{fs::path(cells[3]).filename().string(), cells[1]}] = {cells[0] == "PENDING", cells[2]};
  }
  return jobs;
}

// A job that has left the queue unfinished has failed if it began.
void NoteIfBegun(const fs::path& log, std::vector<FailedJob>& failures) {
  const absl::StatusOr<std::string> text = ReadWholeFile(log);
  if (!text.ok()) return;
  const absl::string_view whole = absl::StripAsciiWhitespace(*text);
  failures.push_back({log, std::string(whole.substr(whole.rfind('\n') + 1))});
}

void CountTasks(const QueuedJobs& jobs, SubmissionStatus& status) {
  const Submission& submission = status.submission;
  double all_seconds = 0;
  double done_seconds = 0;
  for (std::size_t number = 0; number < submission.arrays.size(); ++number) {
    const JobArray& array = submission.arrays[number];
    for (std::size_t index = 0; index < array.seconds.size(); ++index) {
      all_seconds += array.seconds[index];
      const auto job = jobs.find({Submission::Script(number), absl::StrCat(index)});
      if (submission.IsDone(array.first_task + index)) {
        ++status.done;
        done_seconds += array.seconds[index];
      } else if (job == jobs.end()) {
        NoteIfBegun(submission.folder / Submission::Log(number, absl::StrCat(index)),
                    status.failures);
      } else if (!job->second.is_waiting) {
        ++status.running;
      } else if (++status.waiting == 1) {
        status.waiting_for = job->second.reason;
      }
    }
  }
  status.fraction_done = all_seconds > 0 ? done_seconds / all_seconds : 1;
  if (status.running > 0) status.waiting_for.clear();
}

}  // namespace

absl::Status CheckQueueIsClear(const fs::path& data_dir, const Progress* progress) {
  for (const int number : SubmissionNumbers(data_dir)) {
    const absl::StatusOr<Submission> submission = OpenSubmission(data_dir, number);
    if (!submission.ok()) continue;
    MINER_ASSIGN_OR_RETURN(const QueuedJobs jobs, JobsOf(*submission, progress));
    if (jobs.empty()) continue;
    return absl::InvalidArgumentError(absl::StrCat(
        "submission ", number, " from this data folder still has jobs; wait for it, or cancel it"));
  }
  return absl::OkStatus();
}

absl::Status Submit(const Submission& submission, const Progress* progress) {
  const absl::Status status =
      RunInShell("sh " + ShellWord((submission.folder / Submission::kSubmitScript).string()),
                 progress)
          .status();
  if (!absl::IsUnavailable(status)) return status;
  return Reworded(status, absl::StrCat("nothing was submitted:\n", status.message()));
}

absl::StatusOr<SubmissionStatus> StatusOf(const Submission& submission, const Progress* progress) {
  using State = SubmissionStatus::State;
  // The queue first: a job that leaves it has made its mark by then.
  MINER_ASSIGN_OR_RETURN(const QueuedJobs jobs, JobsOf(submission, progress));
  SubmissionStatus status{submission};
  CountTasks(jobs, status);
  if (submission.Has(Submission::kFinishedMark)) {
    status.state = State::kFinished;
  } else if (submission.Has(Submission::kCancelledMark)) {
    status.state = State::kCancelled;
    status.failures.clear();
  } else if (!jobs.empty()) {
    status.state = State::kUnderWay;
  } else if (submission.Has(Submission::kSubmittedMark)) {
    status.state = State::kFailed;
    if (status.failures.empty())
      NoteIfBegun(submission.folder / Submission::kLastLog, status.failures);
  }
  return status;
}

absl::StatusOr<std::size_t> Cancel(const Submission& submission, const Progress* progress) {
  MINER_ASSIGN_OR_RETURN(const QueuedJobs jobs, JobsOf(submission, progress));
  if (jobs.empty()) return 0;
  MINER_RETURN_IF_ERROR(WriteWholeFile(submission.folder / Submission::kCancelledMark, ""));
  // Those that wait go first, or the last job would start as the others end.
  const std::string command = OnJobsOf(submission, "scancel --quiet");
  MINER_RETURN_IF_ERROR(RunInShell(command + " --state=PENDING; " + command, progress).status());
  return jobs.size();
}

absl::Status TidyUp(const Submission& submission, const fs::path& data_dir) {
  std::vector<fs::path> drafts;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(data_dir, error), end; !error && entry != end;
       entry.increment(error)) {
    if (IsDraftOfBatch(entry->path())) drafts.push_back(entry->path());
  }
  for (const fs::path& draft : drafts) MINER_RETURN_IF_ERROR(RemoveFile(draft));

  std::size_t missing = 0;
  for (std::size_t task = 0; task < submission.TaskCount(); ++task)
    missing += submission.IsDone(task) ? 0 : 1;
  if (missing == 0) return absl::OkStatus();
  return absl::FailedPreconditionError(
      absl::StrCat(missing, " of ", submission.TaskCount(), " tasks were not done"));
}

}  // namespace miner
