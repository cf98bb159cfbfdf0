#include "heuristics/moves/rivals.h"

#include <algorithm>

namespace miner {

Standing StandingAmong(std::span<const Rival> rivals, bool is_key) {
  if (rivals.empty()) return Standing::kOnlyMove;
  const auto cooks = [](const Rival& rival) {
    return rival.is_fault && rival.kind > Rival::Kind::kPromotion;
  };
  if (is_key && std::any_of(rivals.begin(), rivals.end(), cooks)) return Standing::kCook;
  const Rival& worst = *std::max_element(
      rivals.begin(), rivals.end(), [](const Rival& a, const Rival& b) { return a.kind < b.kind; });
  if (worst.kind == Rival::Kind::kTimeWaster) return Standing::kUnique;
  if (worst.IsMinorDual()) return Standing::kMinorDual;
  if (worst.kind == Rival::Kind::kUndecided) return Standing::kUndecided;
  return is_key ? Standing::kCook : Standing::kDual;
}

}  // namespace miner
