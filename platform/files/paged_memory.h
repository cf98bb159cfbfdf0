// Memory that lies in a scratch file. The system brings pages in as they are touched, and they are
// let go again whenever the process holds more of them than it may.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <thread>

#include "platform/files/file.h"

namespace miner {

class PagedMemory {
 public:
  // The disk is taken at once, so that a later write cannot fail for want of room.
  static absl::StatusOr<std::unique_ptr<PagedMemory>> Create(const std::filesystem::path& folder,
                                                             std::uint64_t bytes,
                                                             std::uint64_t most_held);
  PagedMemory(const PagedMemory&) = delete;
  PagedMemory& operator=(const PagedMemory&) = delete;
  ~PagedMemory();

  template <typename T>
  [[nodiscard]] T* As() const {
    return reinterpret_cast<T*>(bytes_.data());
  }

 private:
  PagedMemory(File file, std::span<std::byte> bytes, std::uint64_t most_held);

  File file_;
  std::span<std::byte> bytes_;
  std::jthread watch_;
};

}  // namespace miner
