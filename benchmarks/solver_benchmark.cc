// The solver's kernels beside the machine's memory bandwidth, and whole tables.
#include <benchmark/benchmark.h>

#include <atomic>
#include <cstdlib>
#include <filesystem>
#include <memory>
#include <random>
#include <vector>

#include "chess/notation/gbr.h"
#include "platform/status.h"
#include "platform/threads/threads.h"
#include "solver/kernels/fan_moves.h"
#include "solver/kernels/tile_records.h"
#include "solver/planning/cost_model.h"
#include "solver/retrograde/retrograde.h"
#include "solver/store/store.h"
#include "solver/tablebase.h"
#include "solver/tiles/block_cache.h"
#include "solver/tiles/for_blocks.h"

namespace miner {
namespace {

// Far more than any processor's cache holds, so that the kernels read from memory.
std::vector<Tile>& LargePlane() {
  static std::vector<Tile> plane = [] {
    std::mt19937_64 random(1);
    std::vector<Tile> tiles(1 << 19);
    for (Tile& tile : tiles) {
      for (std::uint64_t& word : tile.words) word = std::uint64_t{1} << (random() % 64);
    }
    return tiles;
  }();
  return plane;
}

// Gives `kernel` the plane `group` tiles at a time, and reports the bytes read.
template <typename Kernel>
void SweepPlane(benchmark::State& state, std::size_t group, Kernel kernel) {
  std::vector<Tile>& plane = LargePlane();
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

// The plane holds one bit in each word, and keeps it.
void KernelTakeOut(benchmark::State& state) {
  Tile taken;
  SweepPlane(state, 1,
             [&](Tile* tile) { return TakeOut(*tile, kEmptyTile, Bitboard::All(), taken).taken; });
}

void KernelKeepRest(benchmark::State& state) {
  Tile kept;
  SweepPlane(state, 1,
             [&](const Tile* tile) { return KeepRest(kept, *tile, kEmptyTile, Bitboard::All()); });
}

// Every move of a piece on an empty board, with the next fan fetched meanwhile as in a solve.
void KernelFan(benchmark::State& state, Role role) {
  const auto moves = std::make_unique<FanMoves>();
  moves->mover = {Color::kWhite, role};
  const Tile all = Tile::WithKingsOn(Bitboard::All(), Bitboard::All());
  const FanWords words{all, all, Bitboard::All(), Bitboard::All(), {}};
  SweepPlane(state, 64, [&](const Tile* tiles) {
    const bool is_last = tiles + 63 == &LargePlane().back();
    for (std::size_t square = 0; square < 64; ++square) {
      moves->targets[square] = &tiles[square];
      if (!is_last) moves->ahead.Add(tiles[64 + square], Bitboard::All());
    }
    FindOrigins(*moves, words);
    moves->ahead.FetchRest();
    return moves->origins[0].tile.words[0];
  });
}

void KernelWriteRecord(benchmark::State& state) {
  const Tile all = Tile::WithKingsOn(Bitboard::All(), Bitboard::All());
  std::array<std::uint8_t, kLongestRecord + kRecordOverrun> record;
  SweepPlane(state, 1, [&](const Tile* tile) { return WriteRecord(*tile, all, record.data()); });
}

BENCHMARK(KernelPlainRead);
BENCHMARK_CAPTURE(KernelKingSteps, White, Color::kWhite);
BENCHMARK_CAPTURE(KernelKingSteps, Black, Color::kBlack);
BENCHMARK_CAPTURE(KernelFan, Knight, Role::kKnight);
BENCHMARK_CAPTURE(KernelFan, Bishop, Role::kBishop);
BENCHMARK_CAPTURE(KernelFan, Rook, Role::kRook);
BENCHMARK_CAPTURE(KernelFan, Queen, Role::kQueen);
BENCHMARK(KernelTakeOut);
BENCHMARK(KernelKeepRest);
BENCHMARK(KernelRotate);
BENCHMARK(KernelSwapColors);
BENCHMARK(KernelWriteRecord);

class ScratchStore {
 public:
  ~ScratchStore() { std::filesystem::remove_all(path_); }
  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_ = std::filesystem::temp_directory_path() / ("miner-" + UniqueName());
};

// Solves a slice and keeps every position's depth in memory, ready to be probed.
absl::Status Generate(const Slice& slice, Metric metric, bool threaded, BlockSource& below,
                      Workspace& workspace) {
  const std::size_t tiles = TileIndex::TileCount(slice.material);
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
  const auto threads = limit != nullptr ? std::optional(std::stoi(limit)) : std::nullopt;
  const auto generate = [&] {
    Progress silence;
    Store store(scratch.path(), Rules::kCodex, silence);
    BlockCache cache(store, std::uint64_t{256} << 20);
    // As in a solve: many slices go side by side, and a lone one is shared among the threads.
    const std::size_t lanes = std::min(slices.size(), ThreadCount());
    std::atomic<std::size_t> next = 0;
    return TryBlocks(lanes, true, [&](std::size_t /*lane*/, std::size_t /*last*/) {
      Workspace workspace;
      for (std::size_t at = next++; at < slices.size(); at = next++) {
        MINER_RETURN_IF_ERROR(
            Generate(slices[at], metric, lanes < ThreadCount(), cache, workspace));
      }
      return absl::OkStatus();
    });
  };
  for ([[maybe_unused]] auto iteration : state) status.Update(RunOnThreads(threads, generate));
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
