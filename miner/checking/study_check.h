// Everything that `miner check` works out about the studies of a file, but for anticipations.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "chess/notation/study_reader.h"
#include "chess/study.h"
#include "heuristics/study/soundness.h"
#include "miner/indicators/indicators.h"

namespace miner {

struct CheckRequest {
  std::optional<Goal> goal = std::nullopt;  // Overrides each study's own stipulation.
  Tolerance tolerance = {};
  std::uint64_t budget = kDefaultSolvingBudget;  // In tiles, for each study.
  WorkBudget work = {};
  IndicatorDetail indicators = IndicatorDetail::kAll;
  bool anonymize = false;
  bool uses_bounds = true;  // With the budget once more, where it does not reach the start.
  bool strategies = false;  // Black's, against each rival that must return to the line.
};

struct CheckedStudy {
  int number = 0;     // From 1, counting unreadable studies too.
  std::string place;  // Such as "entries.pgn:14".
  StudyHeading heading;
  Setup setup;
  Verdict verdict = Verdict::kUndecided;
  // Why there is no judgement, or where the solution could not be read. Usually empty.
  std::string fault = {};
  std::optional<StudyJudgement> judgement = std::nullopt;
  Indicators indicators = {};
};

struct CheckResult {
  CheckRequest request;
  Rules rules = Rules::kCodex;
  std::vector<CheckedStudy> studies = {};
  // The input's faults, each with its place. An illegal position is none: it is a verdict.
  std::vector<std::string> errors = {};
};

// A study that cannot be read spoils no other. `progress` also gets the reader's warnings.
absl::StatusOr<CheckResult> CheckStudies(StudyReader& reader, const TablebaseOptions& tables,
                                         const CheckRequest& request, Progress* progress = nullptr);

}  // namespace miner
