// How a study would stand with one of its men, or one more, on each square.
#pragma once

#include <optional>

#include "absl/functional/function_ref.h"
#include "heuristics/moves/tolerance.h"
#include "heuristics/study/study_judgement.h"
#include "miner/composing/manuscript.h"
#include "solver/tablebase.h"

namespace miner {

struct HeldMan {
  Piece piece;
  std::optional<Square> from = std::nullopt;  // Nothing for a man who is new to the board.
};

struct Placement {
  Square square;
  // With the manuscript's moves, as far as they can be played. If they are wrong there, with none.
  Verdict verdict = Verdict::kUndecided;
  bool keeps_solution = true;
};

// Tells each square as it is judged, on any thread; a man who stands there makes way. A square
// whose tables are not at hand is judged by bounds, and may stay undecided.
absl::Status JudgePlacements(Tablebase& tablebase, const Manuscript& manuscript, const HeldMan& man,
                             const Tolerance& tolerance,
                             absl::FunctionRef<absl::Status(const Placement&)> tell);

}  // namespace miner
