#include "cli/position_argument.h"

#include <filesystem>

#include "absl/strings/str_cat.h"
#include "chess/fen.h"

namespace miner {

absl::StatusOr<Position> ReadOnePosition(const std::string& argument) { return ParseFen(argument); }

}  // namespace miner
