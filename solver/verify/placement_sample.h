// Goes through the positions of a slice, or through a seeded sample of them.
#pragma once

#include <cstdint>
#include <optional>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "chess/play/position.h"
#include "solver/values/slice.h"

namespace miner {

inline constexpr std::uint64_t kPlacementsPerTile = std::uint64_t{2} * 64 * 64;

// Of the whole slice, legal or not.
[[nodiscard]] std::uint64_t PlacementsToTry(const Material& material,
                                            std::optional<std::uint64_t> sample);

struct Tried {
  std::uint64_t placements = 0;
  std::uint64_t positions = 0;  // The legal ones, which were visited.
};

// A sample takes one placement at random from each of so many equal stretches of the slice.
absl::StatusOr<Tried> VisitPositionsOfBlock(const Slice& slice, std::size_t block,
                                            std::optional<std::uint64_t> sample, std::uint64_t seed,
                                            absl::FunctionRef<absl::Status(const Position&)> visit);

}  // namespace miner
