#include "reports/text/slurm_text.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "reports/text/layout.h"
#include "reports/text/numbers.h"
#include "workbench/cluster/shell.h"

namespace miner {

const char* StateName(SubmissionStatus::State state) {
  constexpr std::array kNames = {"not submitted", "under way", "finished", "cancelled", "failed"};
  return kNames[static_cast<std::size_t>(state)];
}

std::string ClusterPlanText(const ClusterPlan& plan) {
  if (plan.tasks == 0 && !plan.submission) return "No table is missing.\n";
  std::vector<TextLines> rows = {
      {"tasks", WithSeparators(plan.tasks), "in " + Counted(plan.rounds, "round")},
      {"slices to solve", WithSeparators(plan.slices), ""},
      {"memory", BytesText(plan.most_job_memory_bytes), "for the largest task"},
      {"peak disk", BytesText(plan.peak_disk_bytes), "roughly"}};
  for (std::size_t i = 0; i < kProjectedCores.size(); ++i) {
    rows.push_back({"on " + Counted(kProjectedCores[i], "core"),
                    DurationText(plan.projected_seconds[i]), "projected"});
  }
  std::string text = plan.tasks == 0 ? "" : Paragraph(Columns(rows, "lrl"), 2);
  if (!plan.submission) return text;
  const Submission& submission = *plan.submission;
  if (plan.extent == SubmitRequest::Extent::kScripts) {
    return absl::StrCat(text, "Nothing was submitted. To submit these scripts:\n  sh ",
                        ShellWord((submission.folder / Submission::kSubmitScript).string()), "\n");
  }
  return absl::StrCat(text, "Submission ", submission.number, " is in the queue as ",
                      submission.job_name,
                      ". miner slurm shows its progress, and miner slurm cancel ends it.\n");
}

std::string SubmissionStatusText(const SubmissionStatus& status) {
  using State = SubmissionStatus::State;
  constexpr std::size_t kMostFailuresShown = 10;
  const Submission& submission = status.submission;
  std::string text = absl::StrCat("Submission ", submission.number, ", ", StateName(status.state),
                                  ": ", submission.title, "\n  ", status.done, " of ",
                                  Counted(submission.TaskCount(), "task"), " done (",
                                  static_cast<int>(100 * status.fraction_done), "% of the work), ",
                                  status.running, " running, ", status.waiting, " waiting",
                                  status.waiting_for.empty() ? "" : " (" + status.waiting_for + ")",
                                  ", ", status.failures.size(), " failed\n");
  for (const FailedJob& job :
       std::span(status.failures).first(std::min(status.failures.size(), kMostFailuresShown))) {
    absl::StrAppend(&text, "  ", job.log.string(), ": ",
                    job.last_words.empty() ? "it ended without a word" : job.last_words, "\n");
  }
  if (status.state == State::kFailed || status.state == State::kCancelled)
    text += "The same command submits only what is missing.\n";
  if (status.state == State::kFinished && submission.Has(Submission::kResult))
    absl::StrAppend(&text, "The result is in ", (submission.folder / Submission::kResult).string(),
                    "\n");
  return text;
}

}  // namespace miner
