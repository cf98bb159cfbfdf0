// Gives an entry its exact verdict and its mining indicators.
#pragma once

#include "miner/checking/study_check.h"
#include "solver/proofs/remote_tables.h"

namespace miner {

// Which of the tables within the request's budget may be solved.
enum class TableEffort : std::uint8_t { kQuick, kFewerThanManyPieces, kAll };

// By default, a first look.
struct CheckEffort {
  TableEffort tables = TableEffort::kQuick;
  // Where those do not reach the start: the budgets of bounds, and of the search of forcing play.
  std::uint64_t bounds_tiles = 0;
  std::uint64_t search_tiles = 0;

  RemoteTables* remote = nullptr;
  std::string remote_address = {};
};

// For one thread.
class StudyChecker {
 public:
  // The request must outlive it.
  StudyChecker(const TablebaseOptions& tables, const CheckRequest& request);

  [[nodiscard]] Tablebase& tablebase() { return tablebase_; }

  absl::Status Check(CheckedStudy& study, const CheckEffort& effort);
  // For the study that was checked last.
  absl::Status AddIndicators(CheckedStudy& study);

 private:
  const CheckRequest& request_;
  Tablebase tablebase_;
  Tablebase fifty_move_;
  std::optional<SolvingBudget> budget_;  // Of the last study.
  IndicatorFinder indicators_{tablebase_};
};

}  // namespace miner
