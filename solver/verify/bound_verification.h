// Checks stored bounds as exact tables are checked: every file against its checksums, and both
// bounds on each side's wins against those of the position's successors.
#pragma once

#include "solver/verify/verification.h"

namespace miner {

// Adds to `verification`. `options` must have their shared tables. Solves nothing.
absl::Status VerifyBounds(const TablebaseOptions& options, const TableSelection& selection,
                          std::optional<std::uint64_t> sample, Verification& verification);

}  // namespace miner
