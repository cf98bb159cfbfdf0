// --slurm and its companions, shared by the commands that a cluster can do.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "cli/commands/context.h"
#include "cli/parsing/options.h"

namespace miner {

class SlurmChoice {
 public:
  // The object must not move afterwards.
  void Declare(Options& options);

  // An error if its companions are given without it.
  [[nodiscard]] absl::StatusOr<bool> IsChosen() const;

  // Submits, and prints what was submitted. A search ends with the same command on one node.
  absl::Status Submit(Context& context, std::variant<SolveRequest, ZugzwangsRequest> work,
                      bool only_estimates) const;

 private:
  bool is_chosen_ = false;
  bool is_dry_run_ = false;
  std::vector<std::string> site_options_;
};

}  // namespace miner
