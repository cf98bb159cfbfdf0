// Neighbours and introductions, as JSON documents. Each list holds its first `top` entries.
#pragma once

#include <cstddef>
#include <string>

#include "miner/composing/opined_studies.h"
#include "reports/json/json.h"

namespace miner {

[[nodiscard]] Json NeighboursJson(const PastTheTables<Neighbourhood>& lists, std::size_t top);
[[nodiscard]] Json IntroductionsJson(const PastTheTables<Introductions>& lists, std::size_t top);

}  // namespace miner
