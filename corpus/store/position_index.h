// Which entries hold a position. A row a position would make imports ten times slower, so each row
// packs all the postings whose keys begin with the same 16 bits. Each such bucket has a
// checksum, and one more row says which buckets there are, so that a lost one is missed.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "corpus/entry.h"
#include "corpus/store/position_key.h"
#include "platform/sqlite/database.h"

namespace miner {

// In order of id. Only 48 bits of a key are kept, so now and then an entry does not hold it.
// kDataLoss if the bucket is damaged.
absl::StatusOr<std::vector<EntryId>> EntriesWithKey(Database& database, PositionKey key);

// Equal for equal sets of postings, in whatever order they are added.
class PostingDigest {
 public:
  void Add(EntryId id, std::span<const PositionKey> keys);
  // Of all that the index holds, but for the entries `left_out`. kDataLoss if it is damaged.
  static absl::StatusOr<PostingDigest> OfIndex(Database& database,
                                               const absl::flat_hash_set<EntryId>& left_out);

  bool operator==(const PostingDigest&) const = default;

 private:
  void Add(std::uint16_t bucket, std::uint32_t key_rest, EntryId id);

  std::uint64_t sum_ = 0;
};

// Leaves an index that is whole, and holds nothing.
absl::Status ClearPositionIndex(Database& database);

// Gathers changes in bounded memory. Must be flushed before its transaction ends.
class PositionIndexWriter {
 public:
  enum class Change : std::uint8_t { kAdd, kRemove };

  PositionIndexWriter(Database& database, Change change) : database_(database), change_(change) {}

  absl::Status Note(EntryId id, std::span<const PositionKey> keys);
  absl::Status Flush();

  // If so, changes have been left out, and the index must be built anew.
  [[nodiscard]] bool has_met_damage() const { return has_met_damage_; }

 private:
  struct Posting {
    std::uint32_t key_rest;
    EntryId id;
    std::uint16_t bucket;
  };

  absl::Status WriteWaiting();
  absl::Status Rewrite(std::span<const Posting> postings, std::string& directory);

  Database& database_;
  Change change_;
  // By the first 8 bits of the key, which keeps the later sorting within the processor's cache.
  std::vector<std::vector<Posting>> waiting_ = std::vector<std::vector<Posting>>(256);
  std::size_t waiting_count_ = 0;
  bool has_met_damage_ = false;
};

}  // namespace miner
