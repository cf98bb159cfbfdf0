// What solving takes, judged from a plan before any of it is done.
#pragma once

#include <cstdint>

#include "solver/planning/plan.h"
#include "solver/tiles/workspace.h"
#include "solver/values/cost.h"

namespace miner {

// The memory that solving some tiles of a material takes.
struct Footprint {
  Material material;
  std::uint64_t tiles;
  PlaneSet planes;

  [[nodiscard]] static Footprint Of(const SliceJob& job, Rules rules);

  // Its sets of words, fans and agendas, which stay in memory whatever happens to the planes.
  [[nodiscard]] std::uint64_t AgendaBytes() const;
  // With those. The index of tiles is not among them, since that is kept memory.
  [[nodiscard]] std::uint64_t PlaneBytes() const;

  // Of the whole program: with every plane in memory, and with all of them on disk.
  [[nodiscard]] std::uint64_t AmpleMemory() const;
  [[nodiscard]] std::uint64_t LeastMemory() const;

  // With so much memory: how many times as long it takes as with ample, and the disk that it takes.
  [[nodiscard]] double SlownessIn(std::uint64_t memory_bytes) const;
  [[nodiscard]] std::uint64_t ScratchBytesIn(std::uint64_t memory_bytes) const;

  // Of so much memory: what it takes, and what its workspace may. The rest of it lies on disk.
  struct Lodging {
    std::uint64_t bytes;
    std::uint64_t most_workspace_bytes;
  };
  [[nodiscard]] Lodging LodgingIn(std::uint64_t usable) const;
};

// How many ordinary tiles one of this slice costs. Six men outgrow the processor's caches, and
// their play is longer.
[[nodiscard]] std::uint64_t SizeFactor(const SliceJob& job);
inline constexpr std::uint64_t kSizeFactorOfManyPieces = 4;

// Rough, for estimates and progress.
[[nodiscard]] double ThreadSeconds(const SliceJob& job, Rules rules);
[[nodiscard]] double ThreadSeconds(const Plan& plan, Rules rules);
[[nodiscard]] std::uint64_t DiskBytes(const SliceJob& job, Rules rules);

// What bounds take to spend so many tiles, in time and disk.
[[nodiscard]] Cost CostOfBudget(std::span<const Slice> slices, std::uint64_t tiles);

// The program itself, a few cached blocks and the start of a depth log.
inline constexpr std::uint64_t kBaseMemoryBytes = std::uint64_t{32} << 20;

}  // namespace miner
