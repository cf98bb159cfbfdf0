// The positions of a family that are worth an exact look.
#pragma once

#include <vector>

#include "absl/container/flat_hash_map.h"
#include "miner/mining/mining.h"
#include "miner/mining/survey.h"

namespace miner {

struct Pool {
  std::vector<Position> positions;
  PoolCut cut;
  // Of the positions that an idea or a theme has drawn, the lines that show it.
  absl::flat_hash_map<Position, std::vector<std::vector<Move>>> lines = {};
  std::optional<std::uint64_t> matches = std::nullopt;
  std::optional<double> unseen_play = std::nullopt;  // As in BoundsUse.
};

// The deepest wins; where whole solutions are ranked, the most promising runs of only moves too.
absl::StatusOr<Pool> ChoosePool(const FamilyTiles& tiles, const Survey& survey, Oracle& oracle,
                                const MiningRequest& request, const MiningContext& context);

}  // namespace miner
