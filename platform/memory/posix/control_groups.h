// The limits that Linux puts on a container or a batch job.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

namespace miner {

// The least memory limit of the process's control groups and their ancestors, of version 1 or 2.
// `root` stands for "/".
[[nodiscard]] std::optional<std::uint64_t> ControlGroupMemoryBytes(
    const std::filesystem::path& root = "/");

}  // namespace miner
