// The traits by which the move before a position of a published study differs from the other legal
// moves that could have led there.
#pragma once

#include <span>

#include "heuristics/taste/taste.h"

namespace miner {

// `sequel` is the line after the move.
[[nodiscard]] Traits TraitsOfTakeBack(const Position& before, const Move& move,
                                      std::span<const Move> sequel);

// Whether a side has a man more than a game begins with.
[[nodiscard]] bool HasPromotedMan(const Board& board);

}  // namespace miner
