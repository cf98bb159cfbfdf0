// The studies of `miner compose`, as a person reads them.
#pragma once

#include <string>

#include "miner/composing/composition.h"

namespace miner {

[[nodiscard]] std::string CompositionText(const Composition& composition);
// Just its first study, as news.
[[nodiscard]] std::string BestSoFarText(const Composition& composition);

// Such as "4 moves in front; 9 men; a sacrifice by each side".
[[nodiscard]] std::string AdditionsText(const ComposedStudy& composed);
// What is exact, and what is an opinion.
[[nodiscard]] std::string KnowledgeText(const ComposedStudy& composed);
// The latest first, as a search can be told to make them.
[[nodiscard]] std::vector<std::string> TakeBackTexts(const Sketch& sketch);
// Why there is no study, and what to try.
[[nodiscard]] std::string SetbackText(const Setback& setback, bool can_try_longer);

}  // namespace miner
