#include "solver/workspace.h"

#include <sys/mman.h>

#include <new>

namespace miner {

void Workspace::Prepare(std::size_t tiles, Rules rules) {
  // An odd stride keeps the same tile of different planes in different cache sets.
  stride_ = tiles | 1;
  result_planes_ = Plane::Count(rules);
  const std::size_t needed = stride_ * PlaneCount(rules) * sizeof(Tile);
  if (needed <= capacity_) return;

  constexpr std::size_t kHugePage = std::size_t{2} << 20;
  const std::size_t alignment = needed >= kHugePage ? kHugePage : alignof(Tile);
  tiles_.reset();
  capacity_ = (needed + alignment - 1) / alignment * alignment;
  tiles_.reset(static_cast<Tile*>(std::aligned_alloc(alignment, capacity_)));
  if (!tiles_) {
    capacity_ = 0;
    throw std::bad_alloc();
  }
  if (alignment == kHugePage) madvise(tiles_.get(), capacity_, MADV_HUGEPAGE);
}

}  // namespace miner
