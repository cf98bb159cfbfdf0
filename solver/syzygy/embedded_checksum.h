// The checksum that ends every Syzygy file. Each 16 MiB of what precedes it is hashed with
// CityHashCrc256, and the row of those hashes with CityHashCrc128, both of CityHash 1.0.3. Later
// versions of CityHash, which are the ones that libraries offer, give other values.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace miner {

class EmbeddedChecksum {
 public:
  using Digest = std::array<std::uint64_t, 2>;

  static constexpr std::size_t kChunkBytes = std::size_t{16} << 20;

  // Every chunk but the last must be whole.
  void Add(std::span<const std::byte> chunk);

  // At least one chunk must have been added.
  [[nodiscard]] Digest Finish() const;

 private:
  std::vector<std::uint64_t> chunk_hashes_;  // Four words each.
};

}  // namespace miner
