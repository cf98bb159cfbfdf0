// Input files of the solving program Popeye, from BeginProblem to EndProblem.
#pragma once

#include <optional>
#include <string_view>

#include "chess/notation/pgn_reader.h"

namespace miner {

[[nodiscard]] bool IsPopeyeLine(std::string_view line);

// Nothing at the end of the input.
std::optional<GameRecord> ReadPopeyeProblem(TextInput& input);

}  // namespace miner
