// The open positions that a question depends on, slice by slice.
#pragma once

#include <array>
#include <atomic>
#include <map>
#include <mutex>
#include <tuple>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/node_hash_map.h"
#include "solver/bounds/attack_reader.h"
#include "solver/bounds/bound_store.h"

namespace miner {

// Positions of one slice in which a claim is likely but not proved. Under DTZ the claim is that of
// a win, and they are those whose depth is open. All is in stored orientation.
struct Doubt {
  KnownSlice* known = nullptr;
  Claim claim = kClaims.front();
  Metric metric = Metric::kResult;
  std::atomic<bool> follows_own_pawn_move = false;
  std::atomic<bool> is_below_large = false;  // Then it keeps its positions, tables or not.

  std::atomic<std::uint64_t> colourings = 0;  // Of its positions, if the slice is large.

  // The part of the question that hangs on it. Whole numbers add up alike in any order.
  std::atomic<std::uint64_t> weight = 0;
  std::vector<std::size_t> roots = {};  // The question's own slices that are this one, by number.

  // Takes placements as `orientation`'s viewer sees them. Thread-safe.
  void Add(Orientation orientation, const Board& men, Color to_move, const Tile& kings);

  // Whether its positions were too many to keep. All that are open then count as its own.
  [[nodiscard]] bool IsEverywhere() const { return is_everywhere_; }

  // Calls `visit(tile, to_move, kings)`.
  template <typename Visit>
  void ForEachTile(Visit visit) {
    for (const auto& [key, place] : places_) visit(key / 2, kColors[key % 2], tiles_[place]);
  }

  // The table that tells how far the doubt spreads. Positions are followed only where there is one.
  [[nodiscard]] static Claim Counterpart(Claim claim, Metric metric) {
    return metric == Metric::kResult ? Claim::LikelyWins(claim.attacker()) : claim.Contrary();
  }
  [[nodiscard]] bool HasTables() const {
    return known->Has(claim, metric) && known->Has(Counterpart(claim, metric), metric);
  }

 private:
  tbb::spin_mutex mutex_;
  absl::flat_hash_map<std::uint32_t, std::uint32_t> places_;
  std::vector<Tile> tiles_;
  std::atomic<bool> is_everywhere_ = false;
};

// Reads a doubt's positions anywhere in its slice, as `seen`. As ClaimReader, it belongs to one
// thread and reports to `status`.
class DoubtReader {
 public:
  DoubtReader(BoundStore& store, const Slice& slice, SeenSlice seen, const Doubt& doubt,
              absl::Status& status);

  [[nodiscard]] Tile Open(const Board& men, Color to_move);

 private:
  Color prover_;
  std::optional<AttackReader> depths_;
  std::vector<ClaimReader> proved_and_likely_;
};

// Falls with every capture and pawn move, so slices of one height do not lead to each other.
[[nodiscard]] std::size_t HeightOf(const Slice& slice);

class DoubtStack {
 public:
  using Key = std::tuple<KnownSlice*, std::size_t>;
  using Layer = absl::node_hash_map<Key, Doubt>;

  // Thread-safe. The doubt is made if need be.
  Doubt& About(KnownSlice& known, Claim claim, Metric metric);

  // Those of the greatest height, or none.
  [[nodiscard]] Layer TakeHighest();

 private:
  struct alignas(64) Shard {
    tbb::spin_mutex mutex;
    std::map<std::size_t, Layer> layers;  // By height.
  };

  std::array<Shard, 32> shards_;
};

}  // namespace miner
