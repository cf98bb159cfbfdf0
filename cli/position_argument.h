// An argument that is either a position or the name of a file that holds a study.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "chess/game.h"

namespace miner {

// A FEN or a list of men gives a game without moves. Of a file, the first study is taken.
absl::StatusOr<Game> ReadOneStudy(const std::string& argument);

// The same, where only the start position matters.
absl::StatusOr<Position> ReadOnePosition(const std::string& argument);

}  // namespace miner
