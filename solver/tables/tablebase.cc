#include "solver/tablebase.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "platform/status.h"
#include "platform/threads/threads.h"
#include "solver/planning/phase_reach.h"
#include "solver/planning/planning.h"
#include "solver/planning/tile_source.h"
#include "solver/probing/castling_search.h"
#include "solver/retrograde/scheduler.h"
#include "solver/store/lease.h"
#include "solver/tables/shared_tables.h"
#include "solver/tables/tile_values.h"
#include "solver/tables/zugzwang_scan.h"
#include "solver/tiles/kept_memory.h"
#include "solver/values/refusal.h"
#include "tbb/enumerable_thread_specific.h"

namespace miner {
namespace {

// How often a request is planned again because tables below it were found damaged or gone.
constexpr int kMostFruitlessPlans = 50;

// Up to here, solving a whole ending is quicker than opening its file.
constexpr int kMostTrivialMen = 3;

}  // namespace

class Tablebase::State {
 public:
  explicit State(TablebaseOptions given)
      : options(std::move(given)),
        progress(options.progress != nullptr ? *options.progress : silence),
        room(options.shared->room()),
        store(options.shared->store(options.rules), progress, options.lease.get(), options.caches),
        planning(options, store),
        reach(options, planning),
        source(store, planning.files(), progress),
        cache(source, options.rules, room.blocks()) {}

  absl::Status Solve(std::span<const Slice> slices, Metric metric) {
    if (options.stored_only) {
      const auto is_stored = [&](const Slice& slice) {
        return store.Has(Orient(slice).stored, metric);
      };
      if (std::all_of(slices.begin(), slices.end(), is_stored)) return absl::OkStatus();
      return absl::FailedPreconditionError("a table is not in the store");
    }
    absl::Status status;
    for (int fruitless = 0; fruitless < kMostFruitlessPlans; ++fruitless) {
      MINER_ASSIGN_OR_RETURN(const CutPlan cut, planning.Unsolved(slices, metric));
      if (cut.plan.empty()) return absl::OkStatus();
      MINER_RETURN_IF_ERROR(planning.CheckThatItFits(planning.CostOf(cut)));
      MINER_RETURN_IF_ERROR(source.Expect(cut));
      const std::uint64_t solved_before = solved_slices;
      status =
          RunPlan(cut.plan, {store, cache, options.memory_bytes, progress, solved_slices, &room});
      if (!absl::IsNotFound(status)) return status;
      if (solved_slices > solved_before + kMostFruitlessPlans) fruitless = 0;
    }
    return absl::UnavailableError(status.message());
  }

  // For a position without rights.
  absl::StatusOr<Value> Probe(const Position& position, Metric metric) {
    const Board& board = position.board();
    RecentSlice& recent = Recall(Slice::Of(board), metric);
    if (recent.reader) {
      const absl::StatusOr<StoredTile> tile = recent.reader->Find(board);
      if (tile.ok()) return ValueIn(*tile, position);
    } else if (recent.is_left_to_files) {
      MINER_ASSIGN_OR_RETURN(const Outcome outcome, planning.files()->Probe(position, &progress));
      return Value{outcome};
    }
    if (const auto value = ValueWithoutTables(position, options.rules)) return *value;
    MINER_ASSIGN_OR_RETURN(const StoredTile tile, Find(board, metric));
    return ValueIn(tile, position);
  }

  // For a position with castling rights.
  absl::StatusOr<Value> Search(Oracle& tables, const Position& position, Metric metric) {
    absl::StatusOr<Value> value = castling.Probe(tables, position, metric, &progress);
    castling_memory.Set(castling.bytes());
    room.AllowForKeptMemory();
    return value;
  }

  // Solves what it needs. Valid until this thread's next call.
  absl::StatusOr<StoredTile> Find(const Board& board, Metric metric) {
    const Slice slice = Slice::Of(board);
    for (int attempt = 0;; ++attempt) {
      RecentSlice& recent = Recall(slice, metric);
      if (!recent.reader && metric == Metric::kDtz) MINER_RETURN_IF_ERROR(RequirePhase(slice));
      if (!recent.reader && store.Has(Orient(slice).stored, metric)) {
        OpenReader(recent);
      }
      absl::StatusOr<StoredTile> tile =
          recent.reader ? recent.reader->Find(board) : absl::NotFoundError("a table has been lost");
      // Twice, since a table may turn out to be damaged only when a block of it is read.
      if (!absl::IsNotFound(tile.status()) || attempt == 2) return tile;
      MINER_RETURN_IF_ERROR(Solve({&slice, 1}, metric));
    }
  }

  // Whether the store lacks these results and solving them would be a waste. A file that is missing
  // among others of its size is to be named, rather than solved at any cost.
  bool IsLeftToFiles(const Slice& slice, Metric metric) {
    const SyzygyFiles* files = planning.files();
    if (files == nullptr || metric != Metric::kResult) return false;
    if (slice.material.MenCount() <= kMostTrivialMen && !options.prefers_syzygy) return false;
    return !store.Has(Orient(slice).stored, metric) &&
           (files->Cover(slice.material) || !reach.Includes(slice));
  }

  TablebaseOptions options;
  Progress silence;
  Progress& progress;
  SolvingRoom& room;
  Store store;
  Planning planning;
  PhaseReach reach;
  StoreOrFiles source;
  BlockCache cache;
  CastlingSearch castling;
  KeptMemory castling_memory;
  std::atomic<std::uint64_t> solved_slices = 0;

 private:
  struct RecentSlice {
    Slice slice;
    Metric metric;
    bool is_left_to_files;
    std::optional<SliceReader> reader;
  };
  struct RecentSlices {
    std::array<std::optional<RecentSlice>, 16> slices;
    std::size_t latest = 0;
  };
  static constexpr std::uint64_t kPartsForHeldBlocks = 8;  // Of the memory.
  static constexpr std::uint64_t kLargeBlockBytes = std::uint64_t{512} << 10;

  absl::Status RequirePhase(const Slice& slice) {
    absl::Status status = reach.Require(slice);
    if (!IsOutOfReach(status)) return status;
    return Reworded(status, absl::StrCat("the exact DTZ of ", slice.material.Name(),
                                         " would take more work or memory than is allowed: ",
                                         status.message()));
  }

  // Going to the shared cache costs as much as the rest of a probe. So a thread's readers share out
  // some blocks that they may hold on to.
  void OpenReader(RecentSlice& recent) {
    std::uint64_t spare =
        options.memory_bytes / kPartsForHeldBlocks / ThreadCount() / kLargeBlockBytes;
    for (const std::optional<RecentSlice>& other : readers.local().slices) {
      if (other && other->reader)
        spare -= std::min<std::uint64_t>(spare, other->reader->most_held());
    }
    const std::uint64_t blocks = TileIndex::PieceCount(recent.slice.material) < kManyPieces
                                     ? BlockCount(TileIndex::TileCount(recent.slice.material))
                                     : 0;
    recent.reader.emplace(cache, Orient(recent.slice), recent.metric,
                          blocks > 0 && blocks <= spare ? blocks : SliceReader::kUsuallyHeld);
    room.AllowForKeptMemory();
  }

  RecentSlice& Recall(const Slice& slice, Metric metric) {
    RecentSlices& recent = readers.local();
    const auto is_wanted = [&](const std::optional<RecentSlice>& entry) {
      return entry && entry->metric == metric && entry->slice == slice;
    };
    if (auto& latest = recent.slices[recent.latest]; is_wanted(latest)) return *latest;
    // Readers hold blocks that the cache cannot free, so a small budget allows few of them.
    const std::size_t usable =
        options.memory_bytes < (std::uint64_t{512} << 20) ? 1 : recent.slices.size();
    recent.latest = absl::Hash<std::pair<Slice, Metric>>()({slice, metric}) & (usable - 1);
    auto& entry = recent.slices[recent.latest];
    if (is_wanted(entry)) return *entry;
    entry = {slice, metric, IsLeftToFiles(slice, metric), std::nullopt};
    // A reader builds its index, which for many pieces is slow; that one waits for a table.
    if (!entry->is_left_to_files && TileIndex::PieceCount(slice.material) < kManyPieces &&
        (metric != Metric::kDtz || reach.Require(slice).ok())) {
      OpenReader(*entry);
    }
    return *entry;
  }

  tbb::enumerable_thread_specific<RecentSlices> readers;
};

Tablebase::Tablebase(TablebaseOptions options) {
  if (!options.shared) options.shared = MakeSharedTables(options.data_dir, options.memory_bytes);
  options.data_dir = options.shared->data_dir();
  options.memory_bytes = options.shared->memory_bytes();
  if (!options.lease && !options.stored_only)
    options.lease = std::make_shared<Lease>(options.data_dir);
  state_ = std::make_unique<State>(std::move(options));
}

const TablebaseOptions& Tablebase::options() const { return state_->options; }

Tablebase::~Tablebase() = default;

Rules Tablebase::rules() const { return state_->options.rules; }

void Tablebase::ReleaseFiles() const {
  if (state_->options.lease) state_->options.lease->ReleaseIfItWrote();
}

std::uint64_t Tablebase::solved_slices() const { return state_->solved_slices; }

absl::StatusOr<Value> Tablebase::Probe(const Position& position, Metric metric) {
  MINER_RETURN_IF_ERROR(CheckNotStopped(&state_->progress));
  if (position.castling_rooks().Any()) return state_->Search(*this, position, metric);
  if (position.en_passant()) return ValueByMoves(*this, position, metric);
  return state_->Probe(position, metric);
}

Source Tablebase::SourceOf(const Position& position) {
  const SyzygyFiles* files = state_->planning.files();
  return files != nullptr && files->Cover(Material::Of(position.board())) ? Source::kSyzygy
                                                                          : Source::kTables;
}

absl::Status Tablebase::LookAtTile(const Board& men, Color to_move, Metric metric,
                                   TileVisit visit) {
  return VisitTile(men, to_move, metric, [&](Value value, const Tile& kings) {
    visit(Knowledge::Of(value, metric), kings);
  });
}

absl::StatusOr<std::vector<ValuedTile>> Tablebase::ProbeTile(const Board& men, Color to_move,
                                                             Metric metric) {
  std::vector<ValuedTile> parts;
  parts.reserve(metric == Metric::kResult ? 3 : 16);
  MINER_RETURN_IF_ERROR(VisitTile(men, to_move, metric, [&](Value value, const Tile& kings) {
    parts.push_back({value, kings});
  }));
  return parts;
}

absl::Status Tablebase::VisitTile(const Board& men, Color to_move, Metric metric, PartVisit visit) {
  MINER_RETURN_IF_ERROR(CheckNotStopped(&state_->progress));
  if (const Slice slice = Slice::Of(men); state_->IsLeftToFiles(slice, metric)) {
    if (state_->reach.PrefersReading(slice)) {
      MINER_ASSIGN_OR_RETURN(const auto tile,
                             state_->planning.files()->ProbeTile(men, to_move, &state_->progress));
      VisitParts(tile, visit);
      return absl::OkStatus();
    }
    MINER_RETURN_IF_ERROR(state_->Solve({&slice, 1}, metric));
  }
  MINER_ASSIGN_OR_RETURN(const StoredTile tile, state_->Find(men, metric));
  VisitParts(tile, men, to_move, rules(), metric, visit);
  return absl::OkStatus();
}

absl::Status Tablebase::VisitZugzwangs(std::span<const Slice> slices, ZugzwangVisit visit) {
  std::vector<Slice> stored;
  stored.reserve(slices.size());
  for (const Slice& slice : slices) stored.push_back(Orient(slice).stored);
  std::sort(stored.begin(), stored.end());
  stored.erase(std::unique(stored.begin(), stored.end()), stored.end());
  // A table may turn out to be damaged only when a block of it is read.
  for (int attempt = 0;; ++attempt) {
    MINER_RETURN_IF_ERROR(state_->Solve(stored, Metric::kResult));
    absl::Status status = ScanForZugzwangs(state_->store, stored, visit, state_->progress);
    if (!absl::IsNotFound(status) || attempt == kMostFruitlessPlans) return status;
  }
}

absl::StatusOr<Cost> Tablebase::Estimate(std::span<const Slice> slices, Metric metric) {
  return state_->planning.Estimate(slices, metric);
}

absl::StatusOr<Cost> Tablebase::EstimateWithMoves(const Slice& slice, Metric metric) {
  MINER_ASSIGN_OR_RETURN(const Cost cost, state_->planning.Lacking({&slice, 1}, metric));
  // A slice that was solved on top of Syzygy files has nothing below it in the store.
  if (cost.slices_to_solve > 0 || state_->planning.files() != nullptr) return cost;
  return state_->planning.Lacking(ChildrenOf(slice, rules()), MetricBelow(metric));
}

absl::StatusOr<Cost> Tablebase::CostFromNothing(std::span<const Slice> slices) const {
  return state_->planning.FromNothing(slices, Metric::kDtz, state_->planning.files());
}

absl::StatusOr<std::uint64_t> Tablebase::Price(std::span<const Slice> slices) const {
  MINER_ASSIGN_OR_RETURN(const Cost cost, CostFromNothing(slices));
  return cost.Work();
}

absl::StatusOr<std::uint64_t> Tablebase::PriceWithoutFiles(std::span<const Slice> slices) const {
  MINER_ASSIGN_OR_RETURN(const Cost cost,
                         state_->planning.FromNothing(slices, Metric::kDtz, nullptr));
  return cost.Work();
}

absl::Status Tablebase::Solve(std::span<const Slice> slices, Metric metric) {
  MINER_RETURN_IF_ERROR(state_->Solve(slices, metric));
  if (metric == Metric::kDtz) state_->reach.Add(slices);
  return absl::OkStatus();
}

}  // namespace miner
