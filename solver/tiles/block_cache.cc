#include "solver/tiles/block_cache.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <mutex>
#include <optional>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "platform/status.h"

namespace miner {

// Split into shards by block, so that threads seldom wait for each other.
class BlockCache::Blocks {
 public:
  explicit Blocks(std::uint64_t limit) : limit_(limit) {}

  absl::StatusOr<std::shared_ptr<const Block>> Load(const BlockId& id, Rules rules,
                                                    BlockSource& source,
                                                    const std::weak_ptr<const void>* owner) {
    const Key key{id, rules};
    Shard& shard = shards_[(absl::Hash<BlockId>()(id) >> 40) % shards_.size()];
    {
      const std::lock_guard lock(shard.mutex);
      if (const auto found = shard.entries.find(key); found != shard.entries.end()) {
        found->second.last_use = loaded_bytes_.load(std::memory_order_relaxed);
        return found->second.block;
      }
    }
    MINER_ASSIGN_OR_RETURN(std::shared_ptr<const Block> block, source.Load(id));
    {
      const std::lock_guard lock(shard.mutex);
      const auto [entry, is_new] =
          shard.entries.try_emplace(key, Entry{block, loaded_bytes_ += block->bytes()});
      if (!is_new) return entry->second.block;
      bytes_ += block->bytes();
      if (owner != nullptr) {
        entry->second.owner = *owner;
        owned_bytes_ += block->bytes();
      }
    }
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
    std::uint64_t last_use;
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

    std::uint64_t kept = 0;
    std::vector<std::pair<std::uint64_t, std::uint64_t>> uses;  // With each block's size.
    for (Shard& shard : shards_) {
      const std::lock_guard lock(shard.mutex);
      for (const auto& [key, entry] : shard.entries) {
        if (entry.IsHeld()) {
          kept += entry.block->bytes();
        } else {
          uses.emplace_back(entry.last_use, entry.block->bytes());
        }
      }
    }
    std::sort(uses.rbegin(), uses.rend());
    const std::uint64_t limit = limit_;
    const auto first_to_go = std::find_if(uses.begin(), uses.end(), [&](const auto& use) {
      kept += use.second;
      return kept > limit - limit / 8;
    });
    if (first_to_go == uses.end()) return;
    DropIf([&](const Entry& entry) {
      return entry.last_use <= first_to_go->first && !entry.IsHeld();
    });
  }

  template <typename Predicate>
  void DropIf(Predicate goes) {
    for (Shard& shard : shards_) {
      const std::lock_guard lock(shard.mutex);
      absl::erase_if(shard.entries, [&](const auto& item) {
        const Entry& entry = item.second;
        if (!goes(entry)) return false;
        bytes_ -= entry.block->bytes();
        if (entry.owner) owned_bytes_ -= entry.block->bytes();
        return true;
      });
    }
  }

  std::array<Shard, 64> shards_;
  std::mutex eviction_;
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
  return blocks_->Load(id, rules_, source_, nullptr);
}

absl::StatusOr<std::shared_ptr<const Block>> BlockCache::LoadFor(
    const std::weak_ptr<const void>& owner, const BlockId& id) {
  return blocks_->Load(id, rules_, source_, &owner);
}

void BlockCache::DropOrphans(Blocks& blocks) { blocks.DropOrphans(); }

}  // namespace miner
