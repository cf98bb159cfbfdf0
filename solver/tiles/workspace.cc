#include "solver/tiles/workspace.h"

namespace miner {

void Workspace::Prepare(std::size_t tiles, Rules rules, Metric metric) {
  // An odd stride keeps the same tile of different planes in different cache sets.
  stride_ = tiles | 1;
  result_planes_ = Plane::Count(rules);
  planes_ = PlaneCount(rules, metric);
  const std::size_t needed = stride_ * BytesPerTile(rules, metric);
  if (needed <= tiles_.size()) return;
  tiles_ = Pages();
  tiles_ = Pages(needed);
}

}  // namespace miner
