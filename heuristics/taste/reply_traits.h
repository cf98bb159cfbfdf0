// The traits by which the move that a composer gives Black differs from his other defences.
#pragma once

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
  std::size_t threats = 0;               // Black's moves that would refute White if he could pass.
  bool gives_up = false;                 // See GivesUp.
  bool forces_under_promotion = false;
};

// Black is to move in `position`.
[[nodiscard]] Traits TraitsOfReply(const Position& position, const DefenceFacts& defence);

}  // namespace miner
