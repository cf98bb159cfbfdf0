// An aside is text in square brackets inside a comment. It keeps words that are not about the move
// on which they stand, such as moves that could not be read, so nothing in it marks that move.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace miner {

// In brackets, with any marker such as <main> disarmed.
[[nodiscard]] std::string AsAside(std::string_view text);

// The inside of each, with its markers in force again.
[[nodiscard]] std::vector<std::string> AsidesIn(std::string_view comment);

[[nodiscard]] std::string WithoutAsides(std::string_view comment);

}  // namespace miner
