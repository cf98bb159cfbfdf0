// Whether the tables bear out what a known study or zugzwang claims of its position. The solution
// is not looked at: that is for heuristics/study/soundness.h.
#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "chess/play/game.h"
#include "solver/tablebase.h"

namespace miner {

struct ResultCheck {
  enum class Verdict : std::uint8_t { kConfirmed, kIllegal, kWrongResult, kOutOfReach, kNoClaim };

  static constexpr std::array kVerdicts = {Verdict::kConfirmed, Verdict::kIllegal,
                                           Verdict::kWrongResult, Verdict::kOutOfReach,
                                           Verdict::kNoClaim};

  Verdict verdict = Verdict::kNoClaim;
  std::string reason = {};  // Of an illegal position or a wrong result.

  [[nodiscard]] bool IsFault() const {
    return verdict == Verdict::kIllegal || verdict == Verdict::kWrongResult;
  }
};

// "confirmed", "illegal", "wrong-result", "out-of-reach" or "no-claim".
[[nodiscard]] const char* VerdictName(ResultCheck::Verdict verdict);

class ResultChecker {
 public:
  // `budget` is in tiles and for each game, as for SolvingBudget.
  ResultChecker(Tablebase& tablebase, std::uint64_t budget)
      : tablebase_(tablebase), budget_(budget) {}

  absl::StatusOr<ResultCheck> Check(const Game& game);

 private:
  absl::StatusOr<bool> IsInReach(const Slice& slice);

  Tablebase& tablebase_;
  std::uint64_t budget_;
  absl::flat_hash_map<Slice, bool> in_reach_;
};

}  // namespace miner
