// An argument that is either a position or the name of a file that holds one.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "chess/position.h"

namespace miner {

// A FEN or list of men; or a file, of which the first position or the first game's start is taken.
absl::StatusOr<Position> ReadOnePosition(const std::string& argument);

}  // namespace miner
