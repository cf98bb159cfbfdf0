// The version of the program and its libraries.
#pragma once

namespace miner {

// Such as "0.1.0".
[[nodiscard]] const char* Version();

}  // namespace miner
