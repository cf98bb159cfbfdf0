// A stretch of a file, with the checksum by which it is known to be whole.
#pragma once

#include <atomic>
#include <cstdint>
#include <span>

#include "platform/files/file.h"
#include "solver/tiles/packed_tiles.h"

namespace miner {

struct Frame {
  std::uint64_t offset;
  std::uint64_t size;
  std::uint64_t checksum;

  auto operator<=>(const Frame&) const = default;
};

[[nodiscard]] std::uint64_t Checksum(std::span<const std::byte> bytes, std::uint64_t seed = 0);

// Writes at `end` and moves it on. Thread-safe.
absl::StatusOr<Frame> AppendFrame(const File& file, std::atomic<std::uint64_t>& end,
                                  std::span<const std::byte> bytes);

// `bytes` has the frame's size. Damage gives kDataLoss.
absl::Status ReadFrame(const File& file, const Frame& frame, std::span<std::byte> bytes);

// The same for a frame of words, which are appended to `out`.
absl::Status ReadFrame(const File& file, const Frame& frame, WordBuffer& out);

}  // namespace miner
