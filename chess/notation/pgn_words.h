// What one word of PGN's move text holds.
#pragma once

#include <optional>
#include <string_view>

#include "absl/container/inlined_vector.h"
#include "chess/play/game.h"

namespace miner {

struct PgnWord {
  std::string_view result;  // "1-0", "0-1", "1/2-1/2" or "*".
  std::string_view move;    // Without its number and signs; not yet known to be a move.
  absl::InlinedVector<Nag, 2> nags;
  std::optional<int> number;
  int dots = 0;  // After the number, or without one.
};

// "12...Kd4!?+-" holds a move and two NAGs, "12." nothing at all. The parts point into `word`.
[[nodiscard]] PgnWord SplitPgnWord(std::string_view word);

}  // namespace miner
