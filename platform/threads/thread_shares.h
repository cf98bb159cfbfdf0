// An object for each thread that takes part in a piece of work.
#pragma once

#include <memory>

#include "tbb/enumerable_thread_specific.h"

namespace miner {

#ifdef __SANITIZE_THREAD__
// ThreadSanitizer cannot see that oneTBB's allocator has taken memory back, and calls reuse a race.
template <typename Share>
using ThreadShares = tbb::enumerable_thread_specific<Share, std::allocator<Share>>;
#else
template <typename Share>
using ThreadShares = tbb::enumerable_thread_specific<Share>;
#endif

}  // namespace miner
