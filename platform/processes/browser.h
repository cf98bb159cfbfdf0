// The user's web browser.
#pragma once

#include <filesystem>

#include "absl/status/status.h"

namespace miner {

// Does not wait for it. The browser outlives this process, and shares none of its streams.
absl::Status OpenInBrowser(const std::filesystem::path& page);

}  // namespace miner
