// All that one job knows of slices under one set of rules: exact tables, the bounds that it found
// on disk, and those that it has solved.
#pragma once

#include <array>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <vector>

#include "absl/container/node_hash_map.h"
#include "solver/bounds/bound_index.h"
#include "solver/bounds/bounds.h"
#include "solver/store/store.h"
#include "solver/tables/shared_tables.h"
#include "solver/tiles/exits.h"
#include "solver/tiles/kept_memory.h"
#include "solver/tiles/tile_index.h"
#include "tbb/spin_mutex.h"

namespace miner {

class KnownSlice;

// Three pieces and a pawn, or more: one pass takes a second.
[[nodiscard]] inline bool IsLarge(const Slice& slice) {
  return TileIndex::PieceCount(slice.material) >= 3 &&
         TileIndex::TileCount(slice.material) > 100'000;
}

// A slice as somebody sees it.
struct SeenSlice {
  KnownSlice* known;
  Orientation orientation;
};

// The best tables of one slice, in stored orientation. It may be changed only while no other thread
// reads it.
class KnownSlice {
 public:
  explicit KnownSlice(const Slice& slice)
      : slice_(slice), needed_(IsLarge(slice) ? Colourings() : Colourings::Any()) {}

  [[nodiscard]] const Slice& slice() const { return slice_; }
  // Whether the store of exact tables has it.
  [[nodiscard]] bool IsStored(Metric metric) const {
    return metric == Metric::kResult ? has_results_ : has_depths_;
  }
  // Null if there is none. One with depths serves for results too.
  [[nodiscard]] const BoundTable* Table(Claim claim, Metric metric) const {
    const BoundTable* table = tables_ ? (*tables_)[TableNumber(claim, metric)].get() : nullptr;
    return table != nullptr && BoundFile::AnyIsLost() && table->file->is_lost() ? nullptr : table;
  }
  // For all the parts that are needed.
  [[nodiscard]] bool Has(Claim claim, Metric metric) const {
    if (IsStored(metric)) return true;
    const BoundTable* const table = Table(claim, metric);
    return (table != nullptr && table->covered.Includes(needed_)) ||
           (claim.aim == Aim::kGuess && ExactIn(claim.attacker(), metric).Includes(needed_));
  }

  // The parts that the job's questions lead to. A small slice is always taken whole.
  [[nodiscard]] Colourings needed() const { return needed_; }
  void Need(Colourings colourings) { needed_ = needed_ | colourings; }

  // The parts in which the attacker's wins are known.
  [[nodiscard]] Colourings ExactIn(Color attacker, Metric metric) const {
    if (IsSettled(attacker, metric)) return Colourings::Any();
    const BoundTable* const sure = Table(Claim::SureWins(attacker), metric);
    const BoundTable* const possible = Table(Claim::PossibleWins(attacker), metric);
    return sure != nullptr && possible != nullptr ? sure->exact_in & possible->exact_in
                                                  : Colourings();
  }
  // Whether the attacker's wins are known everywhere.
  [[nodiscard]] bool IsSettled(Color attacker, Metric metric) const {
    const bool was_settled = was_settled_[attacker][metric == Metric::kResult ? 0 : 1];
    return IsStored(metric) ||
           (was_settled && (!BoundFile::AnyIsLost() || BoundsMeet(attacker, metric)));
  }

 private:
  friend class BoundStore;

  [[nodiscard]] bool BoundsMeet(Color attacker, Metric metric) const;
  // The numbers of those that a slice would hold if it were offered all.
  [[nodiscard]] static std::set<std::size_t> BestOf(
      std::span<const std::shared_ptr<BoundTable>> tables);
  void Offer(const std::shared_ptr<BoundTable>& table);

  Slice slice_;
  Colourings needed_;
  ByColor<std::array<bool, 2>> was_settled_;  // By attacker: its results, and its depths.
  std::once_flag linking_;
  std::vector<SeenSlice> children_;
  std::atomic<bool> has_results_ = false;
  std::atomic<bool> has_depths_ = false;
  std::unique_ptr<std::array<std::shared_ptr<BoundTable>, kTablesOfSlice>> tables_;
};

// Thread-safe, but for Save. A table that turns out to be damaged or gone is reported and
// forgotten, and its reader gets kNotFound.
class BoundStore {
 public:
  // With `sight`, it knows only the bounds in those files. `lease` gets each file that is used.
  BoundStore(SharedTables& tables, Rules rules, Progress& progress, Lease* lease = nullptr,
             std::optional<std::set<BoundFileId>> sight = std::nullopt);

  [[nodiscard]] Rules rules() const { return rules_; }
  [[nodiscard]] SharedTables& shared() const { return shared_; }
  [[nodiscard]] Progress& progress() const { return progress_; }

  [[nodiscard]] SeenSlice Find(const Slice& seen);

  // The slices that each of the slice's exits leads to, and after it each capture en passant: first
  // White's exits, then Black's. They are looked up once.
  [[nodiscard]] std::span<const SeenSlice> ChildrenOf(KnownSlice& known,
                                                      const ByColor<std::vector<Exit>>& exits);

  // Of the exact table if `table` is null.
  absl::StatusOr<std::shared_ptr<const Block>> Load(KnownSlice& known, const BoundTable* table,
                                                    const BlockId& id);

  // Where the frames of a new table go.
  absl::StatusOr<std::shared_ptr<BoundFile>> FileFor(Aim aim);
  void Add(KnownSlice& known, BoundTable table);

  // A table that lies out of sight, and is what solving would give: the same claim from the same
  // support, or from nothing that was left out. It is copied into `file`.
  [[nodiscard]] std::optional<BoundTable> Borrow(const Slice& slice, Claim claim, Metric metric,
                                                 std::uint64_t support, bool is_exact,
                                                 BoundFile& file);

  [[nodiscard]] bool has_overlooked_tables() const { return has_overlooked_tables_; }
  [[nodiscard]] bool has_lost_files() const { return has_lost_files_; }

  // The files of tables and of bounds in which it has found something, and those that it has saved.
  [[nodiscard]] std::set<std::filesystem::path> UsedFiles();

  // Lets other jobs have the new tables, less those that are superseded already.
  absl::Status Save();

  // Every slice that has bounds on disk, in order.
  [[nodiscard]] std::vector<KnownSlice*> ReadAll();

 private:
  struct alignas(64) Shard {
    tbb::spin_mutex mutex;
    absl::node_hash_map<Slice, KnownSlice> slices;
  };

  [[nodiscard]] Shard& ShardOf(const Slice& slice);
  // As it was when first asked for.
  [[nodiscard]] BoundIndex& Index();
  // Null if it is gone or lost.
  [[nodiscard]] std::shared_ptr<BoundFile> FileOf(BoundFileId id);
  [[nodiscard]] bool Complete(const BoundEntry& entry, BoundTable& table);
  [[nodiscard]] std::vector<std::shared_ptr<BoundTable>> BestTablesOf(const Slice& slice);
  void Lose(BoundFile& file, const absl::Status& cause);

  SharedTables& shared_;
  Rules rules_;
  Progress& progress_;
  Lease* lease_;
  std::optional<std::set<BoundFileId>> sight_;
  Store exact_;
  BlockCache exact_blocks_;
  KeptMemory memory_;
  std::array<Shard, 64> shards_;
  std::atomic<bool> has_overlooked_tables_ = false;  // For being out of sight.
  std::atomic<bool> has_lost_files_ = false;
  std::once_flag indexing_;
  std::unique_ptr<BoundIndex> index_;

  std::mutex mutex_;
  absl::flat_hash_map<BoundFileId, std::shared_ptr<BoundFile>> files_;
  std::set<BoundFileId> used_files_;
  std::set<std::shared_ptr<const std::filesystem::path>> used_packs_;
  std::shared_ptr<BoundFile> unsaved_;
  std::shared_ptr<BoundFile> guesses_;  // Never sealed.
  std::vector<std::weak_ptr<BoundTable>> unsaved_tables_;
};

}  // namespace miner
