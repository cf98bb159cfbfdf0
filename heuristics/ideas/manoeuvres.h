// The themes that lie in the shape of a line. It begins with a move of White's.
#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "chess/play/position.h"

namespace miner {

// The ply at which a White man returns to a square that it has left.
[[nodiscard]] std::optional<std::size_t> FindSwitchback(std::span<const Move> line);

// The ply from which two men or more, not all of them kings and pawns unless it takes two moves,
// play a manoeuvre three times, shifted alike each time.
[[nodiscard]] std::optional<std::size_t> FindSystematicMovement(std::span<const Move> line);

// Whether the boards are the same but for one man, who stands elsewhere or is gone from the second.
[[nodiscard]] bool DiffersByOneMan(const Board& first, const Board& second);

// The last ply at which the mated side went to a square that it blocks in `end`, the line's last
// position.
[[nodiscard]] std::optional<std::size_t> FindActiveSelfBlock(const Position& end,
                                                             std::span<const Move> line);

// Both sides have a queen, or a queen moves three times.
[[nodiscard]] bool HasQueenEnding(const Position& start, std::span<const Move> line);

}  // namespace miner
