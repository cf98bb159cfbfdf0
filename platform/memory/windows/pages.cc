#include "platform/memory/pages.h"

#include <malloc.h>

#include <new>

namespace miner {

// Windows' heap gives back large blocks at once.
void FitAllocatorTo(std::uint64_t /*budget_bytes*/) {}

void ReturnFreedMemory() {}

// Huge pages need a privilege that users lack.
Pages::Pages(std::size_t bytes) : size_(SizeFor(bytes)) {
  data_.reset(_aligned_malloc(size_, kCacheLineBytes));
  if (!data_) throw std::bad_alloc();
}

void Pages::Free::operator()(void* data) const { _aligned_free(data); }

}  // namespace miner
