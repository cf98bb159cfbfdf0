// Keeps the most recently used blocks in memory, up to a limit, and reads the others back.
#pragma once

#include <cstdint>
#include <memory>

#include "absl/functional/function_ref.h"
#include "solver/tiles/slice_reader.h"

namespace miner {

// Thread-safe. Blocks that readers hold count against the limit, and stay until they are let go.
class BlockCache final : public BlockSource {
 public:
  // The blocks and their limit, which any number of caches may have in common.
  class Blocks;
  [[nodiscard]] static std::shared_ptr<Blocks> MakeBlocks(std::uint64_t limit_bytes);
  [[nodiscard]] static std::uint64_t BytesOf(const Blocks& blocks);
  static void SetLimit(Blocks& blocks, std::uint64_t bytes);

  BlockCache(BlockSource& source, std::uint64_t limit_bytes)
      : BlockCache(source, Rules::kCodex, MakeBlocks(limit_bytes)) {}
  // Among common blocks, those of `source` are known by its rules.
  BlockCache(BlockSource& source, Rules rules, std::shared_ptr<Blocks> blocks)
      : source_(source), rules_(rules), blocks_(std::move(blocks)) {}

  absl::StatusOr<std::shared_ptr<const Block>> Load(const BlockId& id) override;
  absl::StatusOr<std::shared_ptr<const Block>> LoadToPeek(const BlockId& id) override;
  // For a block of another source, that nobody will ask for once its owner is gone. The owner is
  // named only if the block is new, since all threads would be counting references to the same one.
  using Owner = absl::FunctionRef<std::weak_ptr<const void>()>;
  absl::StatusOr<std::shared_ptr<const Block>> LoadFrom(BlockSource& source, Owner owner,
                                                        const BlockId& id);
  // Frees such blocks, if they may be worth a look at all the others.
  static void DropOrphans(Blocks& blocks);

  [[nodiscard]] const std::shared_ptr<Blocks>& blocks() const { return blocks_; }
  [[nodiscard]] std::uint64_t bytes() const { return BytesOf(*blocks_); }
  void SetLimit(std::uint64_t bytes) { SetLimit(*blocks_, bytes); }

 private:
  BlockSource& source_;
  Rules rules_;
  std::shared_ptr<Blocks> blocks_;
};

}  // namespace miner
