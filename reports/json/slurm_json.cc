#include "reports/json/slurm_json.h"

#include <nlohmann/json.hpp>

#include "reports/json/json.h"
#include "reports/text/slurm_text.h"

namespace miner {

Json ClusterPlanJson(const ClusterPlan& plan) {
  Json projected = Json::object();
  for (std::size_t i = 0; i < kProjectedCores.size(); ++i)
    projected[std::to_string(kProjectedCores[i])] = plan.projected_seconds[i];
  const std::optional<Submission>& submission = plan.submission;
  return JsonDocument({{"submitted", submission && plan.extent == SubmitRequest::Extent::kSubmit},
                       {"submission", submission ? Json(submission->number) : Json()},
                       {"folder", submission ? Json(submission->folder.string()) : Json()},
                       {"rounds", plan.rounds},
                       {"tasks", plan.tasks},
                       {"slices_to_solve", plan.slices},
                       {"memory_bytes", plan.most_job_memory_bytes},
                       {"peak_disk_bytes", plan.peak_disk_bytes},
                       {"projected_seconds_by_cores", projected}});
}

Json SubmissionStatusJson(const SubmissionStatus& status) {
  Json failures = Json::array();
  for (const FailedJob& job : status.failures)
    failures.push_back({{"log", job.log.string()}, {"last_words", job.last_words}});
  return JsonDocument({{"submission", status.submission.number},
                       {"folder", status.submission.folder.string()},
                       {"command", status.submission.title},
                       {"state", StateName(status.state)},
                       {"tasks", status.submission.TaskCount()},
                       {"done", status.done},
                       {"running", status.running},
                       {"waiting", status.waiting},
                       {"fraction_done", status.fraction_done},
                       {"failures", failures}});
}

}  // namespace miner
