// Gives an entry its exact verdict and its mining indicators.
#pragma once

#include "miner/checking/study_check.h"

namespace miner {

// For one thread.
class StudyChecker {
 public:
  // The request must outlive it.
  StudyChecker(const TablebaseOptions& tables, const CheckRequest& request);

  [[nodiscard]] Tablebase& tablebase() { return tablebase_; }

  // With `is_frugal`, a study that starts out of reach gets none of the largest tables for its end.
  absl::Status Check(CheckedStudy& study, bool is_frugal);

 private:
  const CheckRequest& request_;
  Tablebase tablebase_;
  Tablebase fifty_move_;
  IndicatorFinder indicators_{tablebase_};
};

}  // namespace miner
