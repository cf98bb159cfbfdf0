// A study on one line: a position in any form, then EPD operations or a task such as "win"; or a
// line of Lucas Chess's trainings.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "chess/notation/pgn_reader.h"

namespace miner {

// Takes the longest run of closing words that is a task.
std::string_view TakeClosingTask(std::string_view& line);

class PositionLines {
 public:
  // Nothing at the end of the input.
  std::optional<GameRecord> Next(TextInput& input);

  GameRecord RecordOf(const std::string& place, std::string_view written,
                      const ReadingOptions& options);

 private:
  std::set<std::string> unused_opcodes_;  // Each is warned of once.
};

}  // namespace miner
