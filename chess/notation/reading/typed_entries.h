// Studies as a composer types them in a letter: his name, the men, the task and the solution, each
// on lines of its own.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "chess/notation/pgn_reader.h"

namespace miner {

enum class EntryLine : std::uint8_t {
  kBlank,
  kOneSide,  // "White: Kd7, Pc4 (2)".
  kPosition,
  kTask,
  kSolution,  // Its first line.
  kProse,
};

[[nodiscard]] EntryLine KindOfLine(std::string_view line, const ReadingOptions& options);

// Nothing at the end of the input.
std::optional<GameRecord> ReadTypedEntry(TextInput& input);

}  // namespace miner
