#include "solver/tablebase.h"

#include <algorithm>
#include <mutex>

#include "absl/strings/str_cat.h"
#include "chess/status.h"
#include "solver/castling_search.h"
#include "solver/cost_model.h"
#include "solver/scheduler.h"
#include "tbb/enumerable_thread_specific.h"

namespace miner {
namespace {

// How often a request is planned again because tables below it were found damaged or gone.
constexpr int kMostFruitlessPlans = 50;

std::string Mebibytes(std::uint64_t bytes) {
  return absl::StrCat((bytes + (1 << 20) - 1) >> 20, " MiB");
}

// Fills in the part of a cost that concerns what is still to be solved.
Cost CostOf(const Plan& plan, Rules rules) {
  Cost cost;
  for (const Wave& wave : plan) {
    for (const Job& job : wave) {
      ++cost.slices_to_solve;
      cost.tiles_to_solve += TileIndex::TileCount(job.slice.material);
      cost.memory_bytes = std::max(cost.memory_bytes, kBaseMemoryBytes + WorkingBytes(job, rules));
      cost.disk_bytes += DiskBytes(job, rules);
      cost.seconds += ThreadSeconds(job, rules);
    }
  }
  cost.seconds /= static_cast<double>(ThreadCount());
  return cost;
}

std::optional<std::uint64_t> FreeDiskBytes(const std::filesystem::path& folder) {
  std::error_code error;
  for (auto existing = std::filesystem::absolute(folder, error); existing.has_relative_path();
       existing = existing.parent_path()) {
    const std::filesystem::space_info space = std::filesystem::space(existing, error);
    if (!error) return space.available;
  }
  return std::nullopt;
}

void AddByDepth(Outcome outcome, const Tile& kings, const DepthPlanes& depths, Metric metric,
                Orientation orientation, std::vector<ValuedTile>& parts) {
  depths.ForEachDepth(kings, [&](int code, const Tile& part) {
    const int depth =
        outcome == Outcome::kDraw ? 0 : code ^ DepthMask(metric, outcome > Outcome::kDraw);
    parts.push_back({{outcome, Plies(depth)}, orientation.Restore(part)});
  });
}

}  // namespace

class Tablebase::State {
 public:
  explicit State(TablebaseOptions given)
      : options(std::move(given)),
        progress(options.progress != nullptr ? *options.progress : silence),
        store(options.data_dir, options.rules, progress),
        cache(store, ProbingCacheBytes()) {}

  absl::StatusOr<Plan> PlanUnsolved(std::span<const Slice> slices, Metric metric) {
    if (metric == Metric::kDtm && options.rules == Rules::kFiftyMove) {
      return absl::InvalidArgumentError("DTM is not available under --rules fifty-move");
    }
    return MakePlan(slices, options.rules, metric,
                    [&](const Job& job) { return store.Has(job.slice, job.metric); });
  }

  absl::Status Solve(std::span<const Slice> slices, Metric metric) {
    const std::lock_guard lock(solving);
    absl::Status status;
    for (int fruitless = 0; fruitless < kMostFruitlessPlans; ++fruitless) {
      MINER_ASSIGN_OR_RETURN(const Plan plan, PlanUnsolved(slices, metric));
      if (plan.empty()) return absl::OkStatus();
      if (options.stored_only) return absl::FailedPreconditionError("a table is not in the store");
      MINER_RETURN_IF_ERROR(CheckThatItFits(CostOf(plan, options.rules)));
      const std::uint64_t solved_before = solved_slices;
      status = RunPlan(plan, {store, cache, options.memory_bytes, progress, solved_slices});
      cache.SetLimit(ProbingCacheBytes());
      if (!absl::IsNotFound(status)) return status;
      if (solved_slices > solved_before + kMostFruitlessPlans) fruitless = 0;
    }
    return absl::UnavailableError(status.message());
  }

  // Valid until this thread's next call.
  absl::StatusOr<StoredTile> Find(const Board& board, Metric metric) {
    const Slice slice = Slice::Of(board);
    MINER_ASSIGN_OR_RETURN(SliceReader * reader, ReaderFor(slice, metric));
    absl::StatusOr<StoredTile> tile = reader->Find(board);
    // Twice, since a table may turn out to be damaged only when a block of it is read.
    for (int attempt = 0; attempt < 2 && absl::IsNotFound(tile.status()); ++attempt) {
      MINER_RETURN_IF_ERROR(Solve({&slice, 1}, metric));
      tile = reader->Find(board);
    }
    return tile;
  }

  TablebaseOptions options;
  Progress silence;
  Progress& progress;
  Store store;
  BlockCache cache;
  CastlingSearch castling;
  std::atomic<std::uint64_t> solved_slices = 0;

 private:
  struct RecentSlice {
    Slice slice;
    Metric metric;
    SliceReader reader;
  };
  using RecentSlices = std::array<std::optional<RecentSlice>, 16>;

  // The other half is for the callers' own work.
  [[nodiscard]] std::uint64_t ProbingCacheBytes() const { return options.memory_bytes / 2; }

  absl::StatusOr<SliceReader*> ReaderFor(const Slice& slice, Metric metric) {
    RecentSlices& recent = readers.local();
    // Readers hold blocks that the cache cannot free, so a small budget allows few of them.
    const std::size_t usable =
        options.memory_bytes < (std::uint64_t{512} << 20) ? 1 : recent.size();
    auto& entry = recent[absl::Hash<std::pair<Slice, Metric>>()({slice, metric}) & (usable - 1)];
    if (!entry || entry->slice != slice || entry->metric != metric) {
      if (TileIndex::PieceCount(slice.material) > kMostPieces) {
        return PlanUnsolved({&slice, 1}, metric).status();
      }
      entry = {slice, metric, SliceReader(cache, Orient(slice), metric)};
    }
    return &entry->reader;
  }

  [[nodiscard]] absl::Status CheckThatItFits(const Cost& cost) const {
    if (cost.memory_bytes > options.memory_bytes) {
      return absl::ResourceExhaustedError(
          absl::StrCat("solving this needs ", Mebibytes(cost.memory_bytes),
                       " of memory, and --memory allows ", Mebibytes(options.memory_bytes)));
    }
    // The estimate is rough, so only a plain shortfall is refused in advance.
    const std::optional<std::uint64_t> free = FreeDiskBytes(options.data_dir);
    if (free && cost.disk_bytes / 2 > *free) {
      return absl::ResourceExhaustedError(
          absl::StrCat("the disk is too full: the tables need about ", Mebibytes(cost.disk_bytes),
                       " and ", options.data_dir.string(), " has ", Mebibytes(*free),
                       " free. Free some space or choose another --data-dir"));
    }
    return absl::OkStatus();
  }

  std::mutex solving;
  tbb::enumerable_thread_specific<RecentSlices> readers;
};

Tablebase::Tablebase(TablebaseOptions options)
    : state_(std::make_unique<State>(std::move(options))) {}

Tablebase::~Tablebase() = default;

Rules Tablebase::rules() const { return state_->options.rules; }

std::uint64_t Tablebase::solved_slices() const { return state_->solved_slices; }

absl::StatusOr<Value> Tablebase::Probe(const Position& position, Metric metric) {
  if (position.castling_rooks().Any()) return state_->castling.Probe(*this, position, metric);
  if (position.en_passant()) return ValueByMoves(*this, position, metric);
  MINER_ASSIGN_OR_RETURN(const StoredTile tile, state_->Find(position.board(), metric));
  ByColor<Square> kings;
  for (const Color color : kColors) {
    kings[tile.orientation(color)] = tile.orientation.OfSquares()(position.board().King(color));
  }
  return tile.block->ValueAt(tile.offset, tile.orientation(position.turn()), kings);
}

absl::StatusOr<std::vector<ValuedTile>> Tablebase::ProbeTile(const Board& men, Color to_move,
                                                             Metric metric) {
  MINER_ASSIGN_OR_RETURN(const StoredTile tile, state_->Find(men, metric));
  const Orientation orientation = tile.orientation;
  DepthPlanes depths;
  if (metric != Metric::kResult) tile.block->ReadDepths(tile.offset, orientation(to_move), depths);

  const Board stored_men = orientation.symmetry(orientation.swaps_colors ? SwapColors(men) : men);
  const Tile legal = LegalKings(stored_men, orientation(to_move));
  const Tile& not_fully_won = tile.Raw(Plane::Unwon(to_move, Grade::kFull));
  const Tile& fully_lost = tile.Raw(Plane::Lost(to_move, Grade::kFull));
  const Tile& unwon = tile.Raw(Plane::Unwon(to_move, LastGrade(rules())));
  const Tile& lost = tile.Raw(Plane::Lost(to_move, LastGrade(rules())));

  std::vector<ValuedTile> parts;
  parts.reserve(2 + 3 * depths.digits());
  AddByDepth(Outcome::kWin, legal - not_fully_won, depths, metric, orientation, parts);
  AddByDepth(Outcome::kLesserWin, not_fully_won - unwon, depths, metric, orientation, parts);
  AddByDepth(Outcome::kDraw, unwon - lost, DepthPlanes(), metric, orientation, parts);
  AddByDepth(Outcome::kLesserLoss, lost - fully_lost, depths, metric, orientation, parts);
  AddByDepth(Outcome::kLoss, fully_lost, depths, metric, orientation, parts);
  return parts;
}

absl::StatusOr<Cost> Tablebase::Estimate(std::span<const Slice> slices, Metric metric) {
  MINER_ASSIGN_OR_RETURN(const Plan whole, MakePlan(slices, rules(), metric,
                                                    [](const Job& /*job*/) { return false; }));
  MINER_ASSIGN_OR_RETURN(const Plan unsolved, state_->PlanUnsolved(slices, metric));
  const Cost all = CostOf(whole, rules());
  Cost cost = CostOf(unsolved, rules());
  cost.slices = all.slices_to_solve;
  cost.tiles = all.tiles_to_solve;
  return cost;
}

absl::Status Tablebase::Solve(std::span<const Slice> slices, Metric metric) {
  return state_->Solve(slices, metric);
}

}  // namespace miner
