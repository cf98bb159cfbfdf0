// The reciprocal zugzwangs of a family whose whole tables cannot be had, as far as bounds prove.
#pragma once

#include "miner/mining/zugzwangs.h"

namespace miner {

// They have no depths. The family's side to move is not used.
absl::StatusOr<ZugzwangList> FindZugzwangsByBounds(Tablebase& tablebase, Family family,
                                                   std::uint64_t budget);

}  // namespace miner
