// The solved slices on disk under one set of rules. Packs are never changed once written, so any
// number of processes can share a store; at worst two of them solve the same slice.
#pragma once

#include <chrono>
#include <filesystem>
#include <memory>

#include "solver/store/pack.h"
#include "solver/tiles/slice_reader.h"
#include "solver/work/progress.h"

namespace miner {

class Lease;
struct ShelvedSlice;

// Thread-safe. A pack that reads as damaged twice is reported, and its slices then count as
// unsolved. It is removed, unless by one of a batch of jobs.
class Store final : public BlockSource {
 public:
  Store(std::filesystem::path data_dir, Rules rules, Progress& progress);
  // The same store, with what it knows and will learn, for a job that wants its own warnings. It
  // notices what has been pruned until now. `lease` gets each pack in which something is found.
  Store(const Store& shared, Progress& progress, Lease* lease = nullptr, bool caches = false);
  ~Store() override;

  [[nodiscard]] const std::filesystem::path& data_dir() const { return data_dir_; }
  [[nodiscard]] Rules rules() const { return rules_; }

  // Whether its new packs are to be ones that the store's limit may drop.
  [[nodiscard]] bool caches() const { return caches_; }

  // Results can be read from a table of any metric.
  [[nodiscard]] bool Has(const Slice& slice, Metric metric);
  // Null if it has none.
  [[nodiscard]] std::shared_ptr<const std::filesystem::path> PackOf(const Slice& slice,
                                                                    Metric metric);
  absl::StatusOr<std::shared_ptr<const Block>> Load(const BlockId& id) override;

  // Frees what is known of a material's packs that have been pruned.
  void ForgetPruned(const Material& material);

  // Enters a finished slice in its pack. This process can read it at once, others when the pack is
  // sealed.
  void Add(PackWriter& pack, PackedSlice slice);

 private:
  class Shelf;
  struct Shelves;

  Shelf& ShelfOf(const Material& material);
  std::shared_ptr<const ShelvedSlice> Find(const Slice& slice, Metric metric);

  std::filesystem::path data_dir_;
  Rules rules_;
  Progress& progress_;
  Lease* lease_ = nullptr;
  bool caches_ = false;
  std::shared_ptr<Shelves> shelves_;
  std::chrono::steady_clock::time_point opened_at_ = std::chrono::steady_clock::now();
};

}  // namespace miner
