// Work on a cluster, as JSON.
#pragma once

#include <string>

#include "reports/json/json.h"
#include "workbench/commands/slurm.h"

namespace miner {

[[nodiscard]] Json ClusterPlanJson(const ClusterPlan& plan);
[[nodiscard]] Json SubmissionStatusJson(const SubmissionStatus& status);

}  // namespace miner
