// Neighbours and introductions, for a terminal. Each list shows its first `top` entries.
#pragma once

#include <cstddef>
#include <string>

#include "miner/composing/introductions.h"
#include "miner/composing/neighbours.h"

namespace miner {

[[nodiscard]] std::string NeighboursText(const PastTheTables<Neighbourhood>& lists, std::size_t top,
                                         bool detail);
[[nodiscard]] std::string IntroductionsText(const PastTheTables<Introductions>& lists,
                                            std::size_t top, bool detail);

}  // namespace miner
