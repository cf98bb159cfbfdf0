// The traits by which a composer's main line differs from the other sound lines of its position.
// Those of a line are the sum of those of its moves and of its end.
#pragma once

#include <span>

#include "heuristics/ideas/ending.h"
#include "heuristics/lines/solution_steps.h"
#include "heuristics/taste/taste.h"

namespace miner {

// A defence after which the solution may go on, and how it stands among Black's other moves.
struct DefenceFacts {
  Move reply;
  SolutionSteps::Step answer = nullptr;  // Null if the line ends with the reply.
  double resistance = 1;                 // Its DTZ, as a share of the longest.
  double lag = 0;                        // In pawns: how much worse it looks than the best.
  int with_same_answer = 0;              // Other defences.
  double share_met_alike = 0;            // Of his other moves: the answer works against them too.
  int harder = 0;                        // Other defences whose answer is harder to find.
  bool gives_up = false;                 // See GivesUp.
  bool forces_under_promotion = false;
};

// White is to move in `asked`.
[[nodiscard]] Traits TraitsOfAnswer(const Position& asked, const SolutionStep& answer);
// Black is to move in `position`.
[[nodiscard]] Traits TraitsOfDefence(const Position& position, const DefenceFacts& defence);
// Those that the earlier play gives it. `line` leads to `position`.
[[nodiscard]] Traits TraitsInLine(std::span<const LineMove> line, const Position& position,
                                  const DefenceFacts& defence);
// Those that the tries at White's earlier moves give it.
[[nodiscard]] Traits TraitsAgainstTries(std::span<const SolutionStep* const> steps,
                                        const DefenceFacts& defence);
// `last` is the step that ends the line, unless a move of Black's does.
[[nodiscard]] Traits TraitsOfEnd(std::span<const LineMove> line, const Position& end,
                                 const Ending& ending, const SolutionStep* last);

}  // namespace miner
