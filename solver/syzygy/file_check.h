// Proves a Syzygy file whole before Fathom sees it, since Fathom checks next to nothing.
#pragma once

#include <filesystem>

#include "absl/status/status.h"
#include "solver/syzygy/catalogue.h"
#include "solver/work/progress.h"

namespace miner {

// Checks that the file is the table that its name says, and that it matches its embedded checksum
// and any listed one. A pass is noted in `data_dir`, and holds while the file keeps its path, size
// and modification time.
absl::Status CheckSyzygyFile(const SyzygyFile& file, const std::filesystem::path& data_dir,
                             Progress& progress);

}  // namespace miner
