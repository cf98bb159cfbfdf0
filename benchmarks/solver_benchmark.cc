// The solver's kernels beside the machine's memory bandwidth, and whole tables.
#include <benchmark/benchmark.h>

#include <cstdlib>
#include <filesystem>
#include <random>
#include <vector>

#include "chess/gbr.h"
#include "solver/block_cache.h"
#include "solver/cost_model.h"
#include "solver/for_blocks.h"
#include "solver/kernels/tile_moves.h"
#include "solver/retrograde.h"
#include "solver/store/store.h"
#include "solver/tablebase.h"
#include "tbb/global_control.h"

namespace miner {
namespace {

// Far more than any processor's cache holds, so that the kernels read from memory.
const std::vector<Tile>& LargePlane() {
  static const std::vector<Tile> kPlane = [] {
    std::mt19937_64 random(1);
    std::vector<Tile> tiles(1 << 19);
    for (Tile& tile : tiles) {
      for (std::uint64_t& word : tile.words) word = std::uint64_t{1} << (random() % 64);
    }
    return tiles;
  }();
  return kPlane;
}

// Gives `kernel` the plane `group` tiles at a time, and reports the bytes read.
template <typename Kernel>
void SweepPlane(benchmark::State& state, std::size_t group, Kernel kernel) {
  const std::vector<Tile>& plane = LargePlane();
  for ([[maybe_unused]] auto iteration : state) {
    for (std::size_t tile = 0; tile < plane.size(); tile += group)
      benchmark::DoNotOptimize(kernel(&plane[tile]));
  }
  state.SetBytesProcessed(state.iterations() *
                          static_cast<std::int64_t>(plane.size() * sizeof(Tile)));
}

void KernelPlainRead(benchmark::State& state) {
  SweepPlane(state, 1, [](const Tile* tile) { return tile->Any(); });
}

void KernelKingSteps(benchmark::State& state, Color mover) {
  SweepPlane(state, 1, [&](const Tile* tile) { return KingSteps(*tile, mover).words[0]; });
}

void KernelRotate(benchmark::State& state) {
  SweepPlane(state, 1,
             [](const Tile* tile) { return Transformed(*tile, kSymmetries[5]).words[0]; });
}

void KernelSwapColors(benchmark::State& state) {
  SweepPlane(state, 1, [](const Tile* tile) { return SwapColors(*tile).words[0]; });
}

constexpr std::size_t kMovesPerCall = 16;

void KernelDropPieceMoves(benchmark::State& state) {
  const TilePart all{Tile::WithKingsOn(Bitboard::All(), Bitboard::All()), Bitboard::All()};
  SweepPlane(state, kMovesPerCall, [&](const Tile* tiles) {
    std::array<Successor, kMovesPerCall> successors;
    for (std::size_t move = 0; move < kMovesPerCall; ++move)
      successors[move] = {&tiles[move], Bitboard(6), {}};
    TilePart part = all;
    DropPieceMoves(part, successors);
    return part.words.bits();
  });
}

void KernelFindOverlaps(benchmark::State& state) {
  SweepPlane(state, kMovesPerCall, [&](const Tile* tiles) {
    std::array<TileOverlap, kMovesPerCall> overlaps;
    for (std::size_t move = 0; move < kMovesPerCall; ++move) overlaps[move] = {&tiles[move], 0};
    FindOverlaps(LargePlane().front(), Bitboard::All(), overlaps);
    return overlaps.back().words;
  });
}

BENCHMARK(KernelPlainRead);
BENCHMARK_CAPTURE(KernelKingSteps, White, Color::kWhite);
BENCHMARK_CAPTURE(KernelKingSteps, Black, Color::kBlack);
BENCHMARK(KernelRotate);
BENCHMARK(KernelSwapColors);
BENCHMARK(KernelDropPieceMoves);
BENCHMARK(KernelFindOverlaps);

class ScratchStore {
 public:
  ~ScratchStore() { std::filesystem::remove_all(path_); }
  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_ = std::filesystem::temp_directory_path() / ("miner-" + UniqueName());
};

// Solves a slice and keeps every position's depth in memory, ready to be probed.
absl::Status Generate(const Slice& slice, Metric metric, BlockSource& below, Workspace& workspace) {
  const std::size_t tiles = TileIndex::TileCount(slice.material);
  const bool threaded = ThreadCount() > 1;
  DepthLog log(tiles, metric, std::uint64_t{1} << 40, {});
  absl::Status status =
      SolveSlice({slice, Rules::kCodex, metric, threaded}, below, workspace, log, [](double) {});
  std::vector<WordBuffer> depths(BlockCount(tiles));
  status.Update(TryBlocks(depths.size(), threaded, [&](std::size_t first, std::size_t last) {
    absl::Status packed;
    for (std::size_t block = first; block < last; ++block)
      packed.Update(log.TakeBlock(block, depths[block]));
    return packed;
  }));
  return status;
}

// Generation alone, as a tablebase generator is timed: the tables below are on disk, and nothing is
// compressed or written. $MINER_BENCHMARK_THREADS limits the threads.
void Table(benchmark::State& state, const char* material, Metric metric) {
  const ScratchStore scratch;
  std::vector<Slice> slices = SlicesOf(ParseMaterial(material).value());
  std::erase_if(slices, [](const Slice& slice) { return Orient(slice).stored != slice; });
  absl::Status status = Tablebase({scratch.path()}).Solve(slices, MetricBelow(metric));
  const char* const limit = std::getenv("MINER_BENCHMARK_THREADS");
  const tbb::global_control threads(tbb::global_control::max_allowed_parallelism,
                                    limit != nullptr ? std::stoul(limit) : ThreadCount());
  for ([[maybe_unused]] auto iteration : state) {
    Progress silence;
    Store store(scratch.path(), Rules::kCodex, silence);
    BlockCache cache(store, std::uint64_t{256} << 20);
    Workspace workspace;
    for (const Slice& slice : slices) status.Update(Generate(slice, metric, cache, workspace));
  }
  if (!status.ok()) state.SkipWithError(status.ToString().c_str());
}

const bool kTablesRegistered = [] {
  for (const char* material : {"KQvKR", "KRBvKR", "KQRvKR", "KBBvKN", "KRNvKR", "KRPvKR"}) {
    for (const Metric metric : {Metric::kDtz, Metric::kDtm}) {
      const std::string name = std::string("Table/") + MetricName(metric) + "/" + material;
      benchmark::RegisterBenchmark(name.c_str(), Table, material, metric)
          ->Iterations(1)
          ->UseRealTime()
          ->Unit(benchmark::kSecond);
    }
  }
  return true;
}();

}  // namespace
}  // namespace miner
