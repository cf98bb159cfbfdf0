// What the reports of a run ask of the tables. Answers come from the run's details if they are
// there, and are added to them if not. Where a table may not be solved, the answer is left out.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "workbench/family/family_report.h"

namespace miner {

class RunTables {
 public:
  RunTables(Oracle& oracle, FamilyRun& run, Job& job)
      : oracle_(oracle), request_(run.result.request), details_(run.details), job_(job) {}

  // One for each of these candidates of `result`.
  absl::StatusOr<std::vector<std::optional<Game>>> Studies(const MiningResult& result,
                                                           std::span<const std::size_t> indices);
  absl::StatusOr<std::vector<std::optional<Illustration>>> Illustrations(
      const MiningResult& result, std::span<const std::size_t> indices);

  absl::StatusOr<bool> IsZugzwang(const Position& position);

  // The corpus's studies whose solution has a won position of the family, each at the first.
  absl::StatusOr<std::vector<FamilyMember>> KnownMembers(Corpus& corpus);

  // Whether some study or illustration was left out.
  [[nodiscard]] bool left_out_details() const { return left_out_details_; }

 private:
  template <typename Detail, typename Make>
  absl::StatusOr<std::vector<std::optional<Detail>>> Remembered(
      absl::flat_hash_map<Position, Detail>& known, const MiningResult& result,
      std::span<const std::size_t> indices, const char* task, Make make);

  absl::StatusOr<std::optional<Value>> ValueOf(const Position& position);

  Oracle& oracle_;
  const MiningRequest& request_;
  RunDetails& details_;
  Job& job_;
  bool left_out_details_ = false;
};

}  // namespace miner
