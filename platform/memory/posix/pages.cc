#include "platform/memory/pages.h"

#include <sys/mman.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include <new>

namespace miner {

void FitAllocatorTo([[maybe_unused]] std::uint64_t budget_bytes) {
#ifdef __GLIBC__
  if (budget_bytes < std::uint64_t{256} << 20) mallopt(M_MMAP_THRESHOLD, 64 << 10);
#endif
}

void ReturnFreedMemory() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

Pages::Pages(std::size_t bytes) : size_(SizeFor(bytes)) {
  data_.reset(std::aligned_alloc(UnitFor(bytes), size_));
  if (!data_) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
  if (UnitFor(bytes) == kHugePageBytes) madvise(data_.get(), size_, MADV_HUGEPAGE);
#endif
}

void Pages::Free::operator()(void* data) const { std::free(data); }

}  // namespace miner
