// The traits by which a composer's main line differs from the other sound lines of its position.
// Those of a line are the sum of those of its moves and of its end.
#pragma once

#include <span>

#include "heuristics/ideas/ending.h"
#include "heuristics/taste/reply_traits.h"

namespace miner {

// White is to move in `asked`.
[[nodiscard]] Traits TraitsOfAnswer(const Position& asked, const SolutionStep& answer);
// Of the reply and its answer. Black is to move in `position`.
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
