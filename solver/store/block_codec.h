// The stored form of a block: one frame of results and, under DTZ and DTM, one of depths.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "solver/block.h"
#include "solver/workspace.h"

namespace miner {

// Most tiles of a plane are nearly empty or nearly all the legal placements. Each is written as its
// difference from the closer of the two, which leaves little for the compressor to do.
void EncodeResults(const Slice& slice, Rules rules, std::size_t block, const Workspace& workspace,
                   WordBuffer& out);

// False if the words are malformed.
[[nodiscard]] bool DecodeResults(const BlockId& id, Rules rules,
                                 std::span<const std::uint64_t> words, Block& block);

[[nodiscard]] std::vector<std::byte> Compress(std::span<const std::uint64_t> words);

// Nothing if the frame is malformed or larger than any block.
[[nodiscard]] std::optional<std::vector<std::uint64_t>> Decompress(
    std::span<const std::byte> frame);

}  // namespace miner
