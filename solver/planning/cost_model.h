// What solving takes, judged from a plan before any of it is done.
#pragma once

#include <cstdint>

#include "solver/planning/plan.h"
#include "solver/values/cost.h"

namespace miner {

// The memory that solving one slice cannot do without.
[[nodiscard]] std::uint64_t WorkingBytes(const SliceJob& job, Rules rules);

// The same less its index of tiles, which is kept memory.
[[nodiscard]] std::uint64_t PlaneBytes(const SliceJob& job, Rules rules);

// How many ordinary tiles one of this slice costs. Six men outgrow the processor's caches, and
// their play is longer.
[[nodiscard]] std::uint64_t SizeFactor(const SliceJob& job);

// Rough, for estimates and progress.
[[nodiscard]] double ThreadSeconds(const SliceJob& job, Rules rules);
[[nodiscard]] double ThreadSeconds(const Plan& plan, Rules rules);
[[nodiscard]] std::uint64_t DiskBytes(const SliceJob& job, Rules rules);

// The most that bounds take, where they spend so many tiles on a question about these slices.
[[nodiscard]] Cost CostOfBudget(std::span<const Slice> slices, std::uint64_t tiles, Rules rules);

// The program itself, a few cached blocks and the start of a depth log.
inline constexpr std::uint64_t kBaseMemoryBytes = std::uint64_t{32} << 20;

}  // namespace miner
