// Whether the tables bear out what a known study or zugzwang claims of its position. The solution
// is not looked at: that is for heuristics/soundness.h.
#pragma once

#include <cstdint>
#include <string>

#include "chess/game.h"
#include "solver/tablebase.h"

namespace miner {

struct ClaimCheck {
  enum class Verdict : std::uint8_t { kConfirmed, kIllegal, kWrongResult, kOutOfReach, kNoClaim };

  Verdict verdict = Verdict::kNoClaim;
  std::string reason = {};  // Of an illegal position or a wrong result.

  [[nodiscard]] bool IsFault() const {
    return verdict == Verdict::kIllegal || verdict == Verdict::kWrongResult;
  }
};

// "confirmed", "illegal", "wrong-result", "out-of-reach" or "no-claim".
[[nodiscard]] const char* VerdictName(ClaimCheck::Verdict verdict);

// `budget` is in tiles, as for SolvingBudget.
absl::StatusOr<ClaimCheck> CheckClaim(Tablebase& tablebase, const Game& game, std::uint64_t budget);

}  // namespace miner
