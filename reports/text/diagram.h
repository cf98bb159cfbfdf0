// A board drawn in plain letters, which every terminal and e-mail shows alike.
#pragma once

#include <cstddef>
#include <string>

#include "chess/board/board.h"
#include "reports/text/layout.h"

namespace miner {

// The room left for text beside a diagram.
inline constexpr std::size_t kCaptionWidth = 76;

// Nine lines, White at the bottom and in capitals.
[[nodiscard]] TextLines Diagram(const Board& board);

// An indented diagram with `caption` beside it. Long caption lines are wrapped.
[[nodiscard]] std::string CaptionedDiagram(const Board& board, const TextLines& caption);

}  // namespace miner
