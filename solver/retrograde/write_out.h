// Turns a solved slice into the frames that are stored.
#pragma once

#include <optional>

#include "solver/retrograde/retrograde.h"
#include "solver/store/pack.h"

namespace miner {

// The depths of a block, as PackResults gives its results.
absl::StatusOr<std::span<const std::uint8_t>> PackDepths(const SliceTask& task,
                                                         const TileIndex& index, std::size_t block,
                                                         const Workspace& workspace,
                                                         const DepthLog& log,
                                                         std::optional<Color> only_attacker);

// Stores a frame, and is told how much is done, from 0 to 1. Called on many threads.
using FrameAppend = absl::FunctionRef<absl::StatusOr<Frame>(std::span<const std::byte>, double)>;

// If only one side's attack was solved, the planes of the other are written as empty.
absl::StatusOr<PackedSlice> WriteOut(const SliceTask& task, const Workspace& workspace,
                                     const DepthLog& log, FrameAppend append,
                                     std::optional<Color> only_attacker = std::nullopt);

}  // namespace miner
