#include "workbench/cluster/scripts.h"

#include <algorithm>
#include <map>

#include "absl/strings/str_cat.h"
#include "absl/strings/substitute.h"
#include "miner/mining/atlas.h"
#include "platform/files/draft.h"
#include "platform/status.h"
#include "workbench/cluster/shell.h"

namespace miner {
namespace {

constexpr std::uint64_t kMebibyte = 1 << 20;

// Estimates are rough, nodes differ, and a job that is cut off fails.
int MinutesFor(double seconds) { return 10 + static_cast<int>(seconds * 8 / 60); }

// What a job asks Slurm for, and how much of it is for tables.
struct JobMemory {
  std::uint64_t whole_bytes;
  std::uint64_t table_bytes;
};

// It finds its tables solved, but holds the whole list of zugzwangs.
JobMemory MemoryOfLastJob(const Submission& submission, const ScriptChoices& choices) {
  if (choices.final_command.empty()) return {256 * kMebibyte, 128 * kMebibyte};
  constexpr std::uint64_t kUsualBytes = 3072 * kMebibyte;
  std::uint64_t tables = kUsualBytes;
  for (const JobArray& array : submission.arrays) tables = std::max(tables, array.memory_bytes);
  tables = std::min(tables, choices.most_memory_bytes.value_or(tables));
  return {std::max(JobMemoryBytes(tables), 2 * std::min(tables, kUsualBytes)), tables};
}

// Slurm refuses --mem beside --mem-per-cpu or --mem-per-gpu, instead of letting the later one win.
bool AsksForMemoryByParts(const ScriptChoices& choices) {
  return std::any_of(choices.site_options.begin(), choices.site_options.end(),
                     [](const std::string& word) { return word.starts_with("--mem-per-"); });
}

// The options for Slurm, and then $submission, $threads and $memory. Those follow what the job has
// really got, which the site's options may have changed.
std::string JobHeading(const Submission& submission, const ScriptChoices& choices, JobMemory memory,
                       double seconds, const std::string& more_options) {
  const std::string memory_option = absl::StrCat(" --mem=", memory.whole_bytes / kMebibyte, "M");
  return absl::Substitute(R"(#!/bin/sh
#SBATCH --nodes=1 --ntasks=1 --cpus-per-task=$0$1 --time=$2
#SBATCH --requeue --open-mode=append $3
# Part of miner's submission $4.
submission=$4 threads=$${SLURM_CPUS_PER_TASK:-1} memory=$5K shortage=
mebibytes=$${SLURM_MEM_PER_NODE:-$$(($${SLURM_MEM_PER_CPU:-0} * $${SLURM_CPUS_ON_NODE:-1}))}
kibibytes=$$((1024 * (mebibytes > 2 * $6 ? mebibytes - $6 : mebibytes / 2)))
if [ $$kibibytes -gt 0 ] && [ $$kibibytes -lt $5 ]; then
  memory=$${kibibytes}K
  shortage="Slurm gave this job $$mebibytes MiB of memory, and it wanted $7 MiB."
fi
)",
                          choices.threads, AsksForMemoryByParts(choices) ? "" : memory_option,
                          MinutesFor(seconds), more_options, submission.number,
                          memory.table_bytes >> 10, JobMemoryBytes(0) / kMebibyte,
                          memory.whole_bytes / kMebibyte);
}

std::string ArrayScript(const Submission& submission, std::size_t number,
                        const ScriptChoices& choices) {
  const JobArray& array = submission.arrays[number];
  return JobHeading(submission, choices, {JobMemoryBytes(array.memory_bytes), array.memory_bytes},
                    *std::max_element(array.seconds.begin(), array.seconds.end()),
                    absl::StrCat("--output=", Submission::Log(number, "%a"), "\n#SBATCH --array=0-",
                                 array.seconds.size() - 1)) +
         absl::Substitute(R"(task=$$(($0 + SLURM_ARRAY_TASK_ID))
$1
code=$$?
if [ $$code = 2 ] && [ -n "$$shortage" ]; then echo "$$shortage"; fi
# Slurm itself requeues the task of a node that fails. No retry mends a refusal or a stop.
case $$code in 0 | 2 | 130 | 143) exit $$code ;; esac
if [ "$${SLURM_RESTART_COUNT:-0}" -lt 3 ] && [ ! -e $2 ]; then
  $3
  scontrol $4 requeue "$${SLURM_ARRAY_JOB_ID}_$$SLURM_ARRAY_TASK_ID"
fi
exit $$code
)",
                          array.first_task, choices.task_command,
                          ShellWord((submission.folder / Submission::kCancelledMark).string()),
                          kForgetSlurmDefaults, submission.ClusterOption());
}

std::string LastScript(const Submission& submission, const ScriptChoices& choices) {
  const auto path_of = [&](const char* name) {
    return ShellWord((submission.folder / name).string());
  };
  const bool has_result = !choices.final_command.empty();
  return absl::StrCat(
      JobHeading(submission, choices, MemoryOfLastJob(submission, choices), choices.final_seconds,
                 absl::StrCat("--output=", Submission::kLastLog)),
      "set -e\n", choices.tidying_command, "\n",
      has_result
          ? absl::StrCat("(", choices.final_command, ") >", path_of(Submission::kResult), "\n")
          : "",
      ": >", path_of(Submission::kFinishedMark), "\n");
}

std::string SubmitScript(const Submission& submission, const ScriptChoices& choices) {
  std::string script = absl::Substitute(
      R"(#!/bin/sh
# Submits all the jobs, or none. Those that wait for one that fails are cancelled.
set -e
cd $0
# Where this script itself runs in a job, these are that job's.
unset SLURM_MEM_PER_NODE SLURM_MEM_PER_CPU
# All go to the cluster of the first, since a job cannot wait for one on another.
submit() {
  id=$$(sbatch $1 $4 --parsable --job-name=$2 --chdir="$$PWD" --kill-on-invalid-dep=yes "$$@") || exit
  case $$id in *\;*) [ -s $3 ] || echo "$${id#*;}" >$3 ;; esac
  echo "$${id%%;*}"
}
withdraw() {
  $5
  scancel --name=$2 $4 2>/dev/null || :
  rm -f $3
}
trap withdraw EXIT
: >$3
)",
      ShellWord(submission.folder.string()), ShellWords(choices.site_options), submission.job_name,
      Submission::kSubmittedMark, submission.ClusterOption(), kForgetSlurmDefaults);
  const auto after = [](const char* kind, const std::string& jobs) {
    return jobs.empty() ? "" : absl::StrCat("\"--dependency=", kind, jobs, "\" ");
  };
  std::vector<std::string> jobs_by_round;
  std::string all_jobs;
  for (std::size_t number = 0; number < submission.arrays.size(); ++number) {
    const std::size_t round = submission.arrays[number].round;
    jobs_by_round.resize(round + 1);
    absl::StrAppend(&script, "a", number, "=$(submit ",
                    after("afterok", round == 0 ? "" : jobs_by_round[round - 1]),
                    Submission::Script(number), ")\n");
    for (std::string* jobs : {&jobs_by_round[round], &all_jobs})
      absl::StrAppend(jobs, ":$a", number);
  }
  return absl::StrCat(script, "submit ", after("afterany", all_jobs), Submission::kLastScript,
                      " >/dev/null\ntrap - EXIT\n");
}

}  // namespace

std::uint64_t JobMemoryBytes(std::uint64_t table_bytes) { return table_bytes + 512 * kMebibyte; }

std::uint64_t TableMemoryBytes(const ClusterTask& task, const ScriptChoices& choices) {
  const bool has_six_men =
      std::any_of(task.actions.begin(), task.actions.end(), [](const TaskAction& action) {
        return action.kind != TaskAction::Kind::kDrop &&
               action.material.MenCount() >= kMostAtlasMen;
      });
  // The rest is for depths, and for the cache of the tables below.
  const std::uint64_t wanted = task.least_memory_bytes + (has_six_men ? 1536 : 384) * kMebibyte;
  std::uint64_t size = 1024 * kMebibyte;
  while (size < wanted) size += (size < 4096 * kMebibyte ? 1024 : 2048) * kMebibyte;
  return std::min(size, choices.most_memory_bytes.value_or(size));
}

absl::Status WriteSubmission(Submission& submission, std::span<const TaskRound> rounds,
                             const ScriptChoices& choices, const Progress* progress) {
  for (std::size_t round = 0; round < rounds.size(); ++round) {
    std::map<std::uint64_t, std::vector<const ClusterTask*>, std::greater<>> by_memory;
    for (const ClusterTask& task : rounds[round])
      by_memory[TableMemoryBytes(task, choices)].push_back(&task);
    for (const auto& [memory_bytes, tasks] : by_memory) {
      submission.arrays.push_back({round, submission.TaskCount(), {}, memory_bytes});
      for (const ClusterTask* task : tasks) {
        MINER_RETURN_IF_ERROR(CheckNotStopped(progress));
        MINER_RETURN_IF_ERROR(submission.SaveTask(submission.TaskCount(), *task));
        submission.arrays.back().seconds.push_back(task->seconds);
      }
      const std::size_t number = submission.arrays.size() - 1;
      MINER_RETURN_IF_ERROR(WriteWholeFile(submission.folder / Submission::Script(number),
                                           ArrayScript(submission, number, choices)));
    }
  }
  MINER_RETURN_IF_ERROR(
      WriteWholeFile(submission.folder / Submission::kLastScript, LastScript(submission, choices)));
  MINER_RETURN_IF_ERROR(WriteWholeFile(submission.folder / Submission::kSubmitScript,
                                       SubmitScript(submission, choices)));
  return submission.Save();
}

}  // namespace miner
