#include "solver/tiles/block_cache.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <mutex>
#include <optional>

#include "absl/container/flat_hash_map.h"
#include "platform/status.h"
#include "platform/threads/shards.h"

namespace miner {

// Split into shards by block, so that threads seldom wait for each other.
class BlockCache::Blocks {
 public:
  explicit Blocks(std::uint64_t limit) : limit_(limit) {}

  absl::StatusOr<std::shared_ptr<const Block>> Load(const BlockId& id, Rules rules,
                                                    BlockSource& source, bool only_peeks,
                                                    const Owner* owner) {
    const Key key{id, rules};
    Shard& shard = ShardFor(shards_, id);
    std::unique_lock lock(shard.mutex);
    auto found = shard.entries.find(key);
    if (found == shard.entries.end()) {
      lock.unlock();
      MINER_ASSIGN_OR_RETURN(std::shared_ptr<const Block> loaded, source.Load(id));
      lock.lock();
      Entry entry{std::move(loaded)};
      if (owner != nullptr) entry.owner = (*owner)();
      found = shard.entries.try_emplace(key, std::move(entry)).first;
    }
    Entry& entry = found->second;
    std::shared_ptr<const Block> block = entry.block;
    const std::uint64_t wanted = only_peeks ? block->packed_bytes() : block->bytes();
    const std::uint64_t more = wanted - std::min(wanted, entry.bytes);
    entry.last_use = loaded_bytes_.load(std::memory_order_relaxed) + more;
    if (more == 0) return block;
    entry.bytes += more;
    loaded_bytes_ += more;
    bytes_ += more;
    if (entry.owner) owned_bytes_ += more;
    lock.unlock();
    EvictIfOverLimit();
    return block;
  }

  [[nodiscard]] std::uint64_t bytes() const { return bytes_; }

  void SetLimit(std::uint64_t bytes) {
    limit_ = bytes;
    EvictIfOverLimit();
  }

  void DropOrphans() {
    if (owned_bytes_ <= bytes_ / 16) return;
    DropIf([](const Entry& entry) { return entry.owner && entry.owner->expired(); });
  }

 private:
  using Key = std::pair<BlockId, Rules>;
  struct Entry {
    std::shared_ptr<const Block> block;
    std::uint64_t bytes = 0;  // The most that its readers can make it take.
    std::uint64_t last_use = 0;
    std::optional<std::weak_ptr<const void>> owner = std::nullopt;

    [[nodiscard]] bool IsHeld() const { return block.use_count() > 1; }
  };
  struct alignas(64) Shard {
    std::mutex mutex;
    absl::flat_hash_map<Key, Entry> entries;
  };

  // Frees an eighth of the limit at a time, which pays for looking at every entry.
  void EvictIfOverLimit() {
    if (bytes_ <= limit_) return;
    const std::unique_lock evicting(eviction_, std::try_to_lock);
    if (!evicting) return;

    // The bytes that are not held, by the part of the clock's time in which they were last used.
    constexpr std::size_t kAges = 1024;
    std::array<std::uint64_t, kAges> by_age{};
    const std::uint64_t now = loaded_bytes_;
    const std::uint64_t span = (now - oldest_use_) / kAges + 1;
    const auto age_of = [&](const Entry& entry) {
      return std::min<std::uint64_t>(kAges - 1, (now - std::min(now, entry.last_use)) / span);
    };
    std::uint64_t kept = 0;
    for (Shard& shard : shards_) {
      const std::lock_guard lock(shard.mutex);
      for (const auto& [key, entry] : shard.entries)
        (entry.IsHeld() ? kept : by_age[age_of(entry)]) += entry.bytes;
    }
    const std::uint64_t limit = limit_;
    std::size_t age = 0;
    while (age < kAges && (kept += by_age[age]) <= limit - limit / 8) ++age;
    if (age == kAges) return;
    oldest_use_ = now - std::min(now, age * span);
    DropIf([&](const Entry& entry) { return age_of(entry) >= age && !entry.IsHeld(); });
  }

  template <typename Predicate>
  void DropIf(Predicate goes) {
    for (Shard& shard : shards_) {
      const std::lock_guard lock(shard.mutex);
      absl::erase_if(shard.entries, [&](const auto& item) {
        const Entry& entry = item.second;
        if (!goes(entry)) return false;
        bytes_ -= entry.bytes;
        if (entry.owner) owned_bytes_ -= entry.bytes;
        return true;
      });
    }
  }

  std::array<Shard, 64> shards_;
  std::mutex eviction_;
  std::uint64_t oldest_use_ = 0;  // That the last eviction left.
  std::atomic<std::uint64_t> limit_;
  std::atomic<std::uint64_t> bytes_ = 0;
  std::atomic<std::uint64_t> owned_bytes_ = 0;
  std::atomic<std::uint64_t> loaded_bytes_ = 0;  // Ever; this is the clock.
};

std::shared_ptr<BlockCache::Blocks> BlockCache::MakeBlocks(std::uint64_t limit_bytes) {
  return std::make_shared<Blocks>(limit_bytes);
}

std::uint64_t BlockCache::BytesOf(const Blocks& blocks) { return blocks.bytes(); }

void BlockCache::SetLimit(Blocks& blocks, std::uint64_t bytes) { blocks.SetLimit(bytes); }

absl::StatusOr<std::shared_ptr<const Block>> BlockCache::Load(const BlockId& id) {
  return blocks_->Load(id, rules_, source_, false, nullptr);
}

absl::StatusOr<std::shared_ptr<const Block>> BlockCache::LoadToPeek(const BlockId& id) {
  return blocks_->Load(id, rules_, source_, true, nullptr);
}

absl::StatusOr<std::shared_ptr<const Block>> BlockCache::LoadFrom(BlockSource& source, Owner owner,
                                                                  const BlockId& id) {
  return blocks_->Load(id, rules_, source, false, &owner);
}

void BlockCache::DropOrphans(Blocks& blocks) { blocks.DropOrphans(); }

}  // namespace miner
