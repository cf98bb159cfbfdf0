// Why a try fails, in the words that cards and `check` share.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "heuristics/commentary/commentary.h"

namespace miner {

// A sentence; and a second on what has changed, if the same move works in `later`.
[[nodiscard]] std::string TryText(const Position& position, Goal goal, std::span<const Move> play,
                                  FailedTry::Point point, const std::optional<Position>& later);

// "the d-pawn" or "the rook".
[[nodiscard]] std::string ManWords(Role role, Square square);

}  // namespace miner
