// A table in parts, each with its own lock, so that threads seldom wait for one another.
#pragma once

#include <array>
#include <cstddef>

#include "absl/hash/hash.h"

namespace miner {

// By the high bits of the hash, since a hash table inside the shard goes by the low ones.
template <typename Shard, std::size_t Count, typename Key>
[[nodiscard]] Shard& ShardFor(std::array<Shard, Count>& shards, const Key& key) {
  return shards[(absl::Hash<Key>()(key) >> 40) % Count];
}

}  // namespace miner
