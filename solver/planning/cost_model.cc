#include "solver/planning/cost_model.h"

#include "platform/threads/threads.h"
#include "solver/tiles/tile_index.h"
#include "solver/tiles/workspace.h"

namespace miner {
namespace {

struct Rates {
  double microseconds;  // Of one thread.
  std::uint64_t disk_bytes;
  // Sets of words, fans and agendas. The calendars of zeroing moves can wait on disk, but not their
  // index.
  std::uint64_t agenda_bytes;
};

// Per tile, measured on endings of five men.
Rates RatesOf(Metric metric) {
  if (metric == Metric::kResult) return {9, 200, 128};
  return metric == Metric::kDtz ? Rates{25, 900, 256} : Rates{60, 2000, 640};
}

// What is left for planes and agendas when some planes lie on disk. The cache needs a little, and
// so do the depths: they go to disk only between plies, and those of a busy ply fill a plane.
std::uint64_t WhilePaging(const Footprint& footprint, std::uint64_t memory_bytes) {
  constexpr std::uint64_t kPartsForCache = 24;
  const std::uint64_t log_bytes =
      footprint.planes.metric == Metric::kResult ? 0 : footprint.tiles * sizeof(Tile);
  return memory_bytes - std::min(memory_bytes, memory_bytes / kPartsForCache + log_bytes);
}

}  // namespace

std::uint64_t SizeFactor(const SliceJob& job) {
  return TileIndex::PieceCount(job.slice.material) >= kManyPieces ? kSizeFactorOfManyPieces : 1;
}

Footprint Footprint::Of(const SliceJob& job, Rules rules) {
  return {job.slice.material, TileIndex::TileCount(job.slice.material), {rules, job.metric}};
}

std::uint64_t Footprint::AgendaBytes() const { return tiles * RatesOf(planes.metric).agenda_bytes; }

std::uint64_t Footprint::PlaneBytes() const {
  return tiles * Workspace::BytesPerTile(planes) + AgendaBytes();
}

std::uint64_t Footprint::AmpleMemory() const {
  return kBaseMemoryBytes + TileIndex::BytesOf({&material, 1}) + PlaneBytes();
}

std::uint64_t Footprint::LeastMemory() const {
  const std::uint64_t plane_bytes = tiles * planes.Count() * sizeof(Tile);
  return AmpleMemory() - plane_bytes + std::min(plane_bytes, Workspace::LeastWindowBytes(tiles));
}

// A plane that is written once costs little on disk. Those that each ply runs through cost much.
double Footprint::SlownessIn(std::uint64_t memory_bytes) const {
  constexpr double kWithIdlePlanesOnDisk = 2;
  constexpr double kWithBusyPlanesOnDisk = 10;
  if (memory_bytes >= AmpleMemory()) return 1;
  return WhilePaging(*this, memory_bytes) >=
                 LeastMemory() + tiles * planes.BusyCount() * sizeof(Tile)
             ? kWithIdlePlanesOnDisk
             : kWithBusyPlanesOnDisk;
}

std::uint64_t Footprint::ScratchBytesIn(std::uint64_t memory_bytes) const {
  if (memory_bytes >= AmpleMemory()) return 0;
  return std::min(tiles * planes.Count() * sizeof(Tile),
                  AmpleMemory() - WhilePaging(*this, memory_bytes) + tiles * sizeof(Tile));
}

Footprint::Lodging Footprint::LodgingIn(std::uint64_t usable) const {
  if (PlaneBytes() <= usable) return {PlaneBytes(), std::numeric_limits<std::uint64_t>::max()};
  const std::uint64_t room = WhilePaging(*this, usable);
  const std::uint64_t least = AgendaBytes() + Workspace::LeastWindowBytes(tiles);
  return {std::min(std::max(room, least), PlaneBytes()), room - std::min(room, AgendaBytes())};
}

double ThreadSeconds(const SliceJob& job, Rules rules) {
  constexpr double kMicrosecondsPerSlice = 60;
  const double per_tile = RatesOf(job.metric).microseconds * static_cast<double>(SizeFactor(job)) *
                          (HasLesserOutcomes(rules) ? 1.5 : 1);
  return (kMicrosecondsPerSlice +
          per_tile * static_cast<double>(TileIndex::TileCount(job.slice.material))) /
         1e6;
}

double ThreadSeconds(const Plan& plan, Rules rules) {
  double seconds = 0;
  for (const Wave& wave : plan) {
    for (const SliceJob& job : wave) seconds += ThreadSeconds(job, rules);
  }
  return seconds;
}

std::uint64_t DiskBytes(const SliceJob& job, Rules rules) {
  return TileIndex::TileCount(job.slice.material) * RatesOf(job.metric).disk_bytes *
         (job.metric == Metric::kResult ? 1 : SizeFactor(job) / 2 + 1) *
         (HasLesserOutcomes(rules) ? 3 : 2) / 2;
}

Cost CostOfBudget(std::span<const Slice> slices, std::uint64_t tiles) {
  const Rates rates = RatesOf(Metric::kResult);
  return {.slices = slices.size(),
          .tiles = tiles,
          .slices_to_solve = slices.size(),
          .tiles_to_solve = tiles,
          .disk_bytes = tiles * rates.disk_bytes,
          .seconds = static_cast<double>(tiles) * rates.microseconds / 1e6 /
                     static_cast<double>(ThreadCount())};
}

}  // namespace miner
