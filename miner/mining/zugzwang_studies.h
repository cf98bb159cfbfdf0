// Ranks zugzwangs by the studies that lead into them.
#pragma once

#include "miner/mining/mining.h"
#include "miner/mining/zugzwangs.h"

namespace miner {

// Mines the family for wins with a thematic try. Each zugzwang that one leads into gets the best,
// and moves to the front; the others keep their order.
absl::Status RankByStudies(Tablebase& tablebase, const Family& family, const MiningContext& context,
                           ZugzwangList& list);

}  // namespace miner
