// From a pool to ranked candidates: each position is solved and judged.
#pragma once

#include "miner/mining/pool.h"

namespace miner {

// With a budget, a position whose key is not proved is dropped.
absl::StatusOr<MiningResult> ExaminePool(Oracle& oracle, const Survey& survey, const Pool& pool,
                                         const MiningRequest& request, bool is_budgeted,
                                         Progress* progress);

}  // namespace miner
