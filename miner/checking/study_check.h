// Everything that `miner check` works out about the studies of a file, but for anticipations.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "chess/notation/pgn_reader.h"
#include "chess/notation/study.h"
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
  bool thorough = false;    // Proofs are tried on every study, with growing budgets.
};

// A study, or one part of a twin.
struct CheckedStudy {
  struct Part {
    char letter = 'a';
    std::string change = {};  // As written. Empty for the diagram, or if anonymous.
    // Of the whole twin, and the first part that has it.
    Verdict worst_verdict = Verdict::kUndecided;
    char worst_letter = 'a';
  };

  int number = 0;  // From 1, counting unreadable studies too. The parts of a twin share one.
  StudyHeading heading;
  GameRecord record = {};
  Setup setup = {};
  std::optional<Part> part = std::nullopt;
  Verdict verdict = Verdict::kUndecided;
  // Why there is no judgement, or why the verdict is not the judgement's. Usually empty.
  std::string fault = {};
  std::optional<StudyJudgement> judgement = std::nullopt;
  Indicators indicators = {};
  std::string remote = {};      // The address of remote tables, if they gave any result.
  bool has_met_bounds = false;  // They have been tried, if they were needed.

  // "3", or "3b".
  [[nodiscard]] std::string Label() const {
    return std::to_string(number) + (part ? std::string(1, part->letter) : "");
  }
};

}  // namespace miner
