// The Zstandard frames of older table formats.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace miner {

[[nodiscard]] std::vector<std::byte> Compress(std::span<const std::uint64_t> words);

// Nothing if the frame is malformed or larger than any block.
[[nodiscard]] std::optional<std::vector<std::uint64_t>> Decompress(
    std::span<const std::byte> frame);

}  // namespace miner
