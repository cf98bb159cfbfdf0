// Uninitialised memory, aligned to cache lines, and in huge pages if there is enough of it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>

namespace miner {

inline constexpr std::size_t kHugePageBytes = std::size_t{2} << 20;

// For a program's main function. By default the allocator holds on to some tens of megabytes that
// have been freed, for speed; within a small budget it is told to give them back.
void FitAllocatorTo(std::uint64_t budget_bytes);

// Gives the system the memory that has been freed. The allocator keeps it apart by thread, so in a
// process whose jobs run on ever other threads it would add up.
void ReturnFreedMemory();

class Pages {
 public:
  Pages() = default;
  // At least so many bytes. Throws std::bad_alloc.
  explicit Pages(std::size_t bytes);

  [[nodiscard]] std::size_t size() const { return size_; }
  template <typename T>
  [[nodiscard]] T* As() const {
    return static_cast<T*>(data_.get());
  }

 private:
  struct Free {
    void operator()(void* data) const;
  };

  static constexpr std::size_t kCacheLineBytes = 64;
  static std::size_t UnitFor(std::size_t bytes) {
    return bytes >= kHugePageBytes ? kHugePageBytes : kCacheLineBytes;
  }
  static std::size_t SizeFor(std::size_t bytes) {
    return (bytes + UnitFor(bytes) - 1) / UnitFor(bytes) * UnitFor(bytes);
  }

  std::unique_ptr<void, Free> data_;
  std::size_t size_ = 0;
};

}  // namespace miner
