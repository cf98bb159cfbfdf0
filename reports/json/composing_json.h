// Neighbours and introductions, as JSON documents. Each list holds its first `top` entries.
#pragma once

#include <cstddef>
#include <string>

#include "miner/composing/composition.h"
#include "miner/composing/introductions.h"
#include "miner/composing/neighbours.h"
#include "reports/json/json.h"

namespace miner {

[[nodiscard]] Json NeighboursJson(const PastTheTables<Neighbourhood>& lists, std::size_t top);
[[nodiscard]] Json IntroductionsJson(const PastTheTables<Introductions>& lists, std::size_t top);

[[nodiscard]] Json ComposedStudyJson(const ComposedStudy& composed);
[[nodiscard]] Json CompositionJson(const Composition& composition);

}  // namespace miner
