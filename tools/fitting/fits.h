// The examples of each model of heuristics/taste/, and the table that is fitted to them.
#pragma once

#include <span>
#include <string>

#include "solver/tablebase.h"
#include "tools/fitting/endings.h"

namespace miner {

// Each main line, from its first position of five men, against the other sound lines there. Those
// are grown by the present weights, so a second fit may do better than the first.
absl::StatusOr<std::string> FitLines(Tablebase& tablebase, std::span<const Example> studies);

// The first positions of each study of up to five men, and of each larger one's ending in the same
// families, against a sample of the other runs of only moves there.
absl::StatusOr<std::string> FitRuns(Tablebase& tablebase, std::span<const Example> studies);

// Each sound study of up to five men against what mining finds in its family.
absl::StatusOr<std::string> FitStudies(Tablebase& tablebase, std::span<const Example> studies);

// One side's moves of each main line against the other legal take-backs there.
[[nodiscard]] std::string FitTakeBacks(std::span<const Example> studies, Color mover);

}  // namespace miner
