// Judges a position or a line as a study in which one side, usually White, is to win or to draw.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "heuristics/moves/tolerance.h"
#include "heuristics/study/study_judgement.h"

namespace miner {

class SolvingBudget;

struct JudgingOptions {
  std::optional<Goal> goal = std::nullopt;  // Otherwise a win if there is one, else a draw.
  Tolerance tolerance = {};
  WorkBudget work = {};
  bool extend = true;   // Adds the solver's moves to a partial line. A missing one is always found.
  bool remarks = true;  // Findings that never change the verdict, and proofs of duals.
  SolvingBudget* budget = nullptr;  // Without one, whatever the oracle can solve is in reach.
  Oracle* fifty_move = nullptr;     // Without one, only a phase of the line itself can be too long.
  Oracle* proofs = nullptr;         // Takes over if the budget does not reach the start.
  bool strategies = false;          // Black's, against each rival that must return to the line.
  Color side = Color::kWhite;       // Who has the task.
};

inline constexpr std::size_t kMostMainLines = 100;

// The main lines are the game's first moves, and every variation that holds a <main>.
absl::StatusOr<StudyJudgement> JudgeStudy(Oracle& oracle, const Game& game,
                                          const JudgingOptions& options = {});

// The same for one line of legal moves, which may be empty.
absl::StatusOr<StudyJudgement> JudgeStudy(Oracle& oracle, const Position& start,
                                          std::span<const Move> line,
                                          const JudgingOptions& options = {});

}  // namespace miner
