// Amounts of memory and of disk as a person reads them.
#pragma once

#include <cstdint>
#include <string>

namespace miner {

// "512 B", "1.5 GiB".
[[nodiscard]] std::string BytesText(std::uint64_t bytes);

}  // namespace miner
