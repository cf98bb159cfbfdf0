// The themes of line pieces, seen in the moves alone. Either side may show them.
#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "chess/play/position.h"

namespace miner {

// A man is offered where the lines of two enemy pieces cross, and each of them guards something
// beyond it. `sequel` is any play that follows, which may show what that is.
[[nodiscard]] bool IsNovotny(const Position& position, const Move& move,
                             std::span<const Move> sequel = {});

// The ply of an Indian's shut-off: a piece has gone behind a square, another man of its side steps
// on that to give a stalemated king or a pinned man a move, and then uncovers the piece.
// `positions` are those along the line.
[[nodiscard]] std::optional<std::size_t> FindIndian(std::span<const Position> positions,
                                                    std::span<const Move> line);

}  // namespace miner
