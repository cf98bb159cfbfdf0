// Solving and the search for zugzwangs on a cluster, under Slurm.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>

#include "workbench/cluster/queue.h"
#include "workbench/cluster/scripts.h"
#include "workbench/commands/tables.h"
#include "workbench/commands/zugzwangs.h"

namespace miner {

inline constexpr std::array<std::size_t, 3> kProjectedCores = {1, 16, 256};

struct SubmitRequest {
  enum class Extent : std::uint8_t { kEstimate, kScripts, kSubmit };

  std::variant<SolveRequest, ZugzwangsRequest> work;
  std::string title;
  ScriptChoices scripts;
  Extent extent = Extent::kSubmit;
};

struct ClusterPlan {
  SubmitRequest::Extent extent;
  std::size_t rounds = 0;
  std::size_t tasks = 0;
  std::uint64_t slices = 0;
  std::uint64_t most_job_memory_bytes = 0;
  std::uint64_t peak_disk_bytes = 0;
  std::array<double, kProjectedCores.size()> projected_seconds = {};
  std::optional<Submission> submission = std::nullopt;  // None if there is nothing to do.
};

// Without a number, each is for the latest submission.
struct SubmissionStatusRequest {
  std::optional<int> number;
};
struct CancelSubmissionRequest {
  std::optional<int> number;
};

// For the jobs themselves.
struct ClusterTaskRequest {
  int number;
  std::size_t task;
};
struct TidyUpRequest {
  int number;
};

}  // namespace miner
