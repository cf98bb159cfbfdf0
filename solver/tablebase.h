// Exact tables: solved when first needed, kept in a store on disk, and held in memory within a
// budget. Work runs on the calling thread's oneTBB arena.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "solver/probing/move_values.h"
#include "solver/values/cost.h"
#include "solver/values/slice.h"
#include "solver/values/tile.h"
#include "solver/work/progress.h"

namespace miner {

class Lease;
class SyzygyFiles;

// The store, the cache and the solving of one data folder within one memory budget, under any
// rules. Any number of tablebases may use them at once. A slice that two want is solved once, and
// neither waits for the other's slices unless their planes do not fit in memory together.
class SharedTables;

// Touches no file until a table is needed.
[[nodiscard]] std::shared_ptr<SharedTables> MakeSharedTables(std::filesystem::path data_dir,
                                                             std::uint64_t memory_bytes);

struct TablebaseOptions {
  std::filesystem::path data_dir;  // Tables go in its folder "tables".
  Rules rules = Rules::kCodex;
  std::uint64_t memory_bytes = std::uint64_t{2} << 30;
  Progress* progress = nullptr;  // Must outlive the tablebase.
  bool stored_only = false;      // What would need solving gives kFailedPrecondition instead.

  // Results are read from these wherever that is cheaper than solving. Only under the Codex.
  std::shared_ptr<SyzygyFiles> syzygy = nullptr;
  bool prefers_syzygy = false;  // Even where solving is cheaper.
  // The most work that a probe may cause for the DTZ of a phase which is small enough for the
  // files. Solve is not bound by it, and raises it to the work of its request.
  std::uint64_t phase_budget = kFiveMenTiles;

  // If given, its data folder and memory budget take the place of those above.
  std::shared_ptr<SharedTables> shared = nullptr;

  // Keeps the files that are in use from being dropped. A tablebase that solves makes its own, if
  // none is given.
  std::shared_ptr<Lease> lease = nullptr;
  bool caches = false;  // Whether the store's limit may drop the tables that it solves.
};

// The king placements of a tile that share one value.
struct ValuedTile {
  Value value;
  Tile kings;
};

// The king placements in which one side loses if he is to move, and otherwise does not.
struct TileZugzwangs {
  Board men;
  Color loser;
  Tile half_point;
  Tile full_point;  // The other side would lose too.
};

// One job's handle on the tables, under one set of rules, and cheap to make. Once its progress says
// that it is stopped, whatever returns a status soon gives kCancelled; finished slices are kept.
// Thread-safe.
class Tablebase final : public Oracle {
 public:
  // Touches no file until a table is needed.
  explicit Tablebase(TablebaseOptions options);
  ~Tablebase() override;

  // As in force: `shared` is set, so a copy with other rules gives a handle on the same tables.
  [[nodiscard]] const TablebaseOptions& options() const;

  [[nodiscard]] Rules rules() const override;
  absl::StatusOr<Value> Probe(const Position& position, Metric metric) override;
  [[nodiscard]] Source SourceOf(const Position& position) override;
  // A table that is out of reach gives its Refusal.
  absl::Status LookAtTile(const Board& men, Color to_move, Metric metric, TileVisit visit) override;

  // The values of all legal king placements around `men`, a board without kings, with no castling
  // or en-passant right. The parts are disjoint and none is empty. Solves what it needs.
  // Thread-safe, and about a thousand times quicker than probing each placement.
  absl::StatusOr<std::vector<ValuedTile>> ProbeTile(const Board& men, Color to_move, Metric metric);
  // The same without the list, which is quicker still. `visit` must not use the tablebase.
  using PartVisit = absl::FunctionRef<void(Value, const Tile&)>;
  absl::Status VisitTile(const Board& men, Color to_move, Metric metric, PartVisit visit);

  // Gives, on many threads, at least one image of each reciprocal zugzwang in these slices of one
  // material; the colours may be exchanged. Solves what it needs.
  using ZugzwangVisit = absl::FunctionRef<void(const TileZugzwangs&)>;
  absl::Status VisitZugzwangs(std::span<const Slice> slices, ZugzwangVisit visit);

  // Solves nothing. A request beyond the solver's limits gives a Refusal, quickly.
  absl::StatusOr<Cost> Estimate(std::span<const Slice> slices, Metric metric);

  // The same for one slice and all that its moves lead to, which a stored slice may lack.
  absl::StatusOr<Cost> EstimateWithMoves(const Slice& slice, Metric metric);

  // What the DTZ of these slices would take with an empty store. Fails as Estimate does.
  [[nodiscard]] absl::StatusOr<Cost> CostFromNothing(std::span<const Slice> slices) const;

  // The work in tiles that the DTZ of these slices would take with an empty store: with the help of
  // any Syzygy files, and without. Fails as Estimate does.
  [[nodiscard]] absl::StatusOr<std::uint64_t> Price(std::span<const Slice> slices) const;
  [[nodiscard]] absl::StatusOr<std::uint64_t> PriceWithoutFiles(
      std::span<const Slice> slices) const;

  // Solves and stores what the store lacks of these slices, in any orientation. One call for many
  // slices is much quicker than leaving them to the probes. A request that does not fit the memory
  // budget or the disk gives a Refusal before any work.
  absl::Status Solve(std::span<const Slice> slices, Metric metric);

  // Between two unrelated questions: lets the store's limit drop what has been used until now.
  void ReleaseFiles() const;

  // The slices solved by this object, as against read from the store.
  [[nodiscard]] std::uint64_t solved_slices() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace miner
