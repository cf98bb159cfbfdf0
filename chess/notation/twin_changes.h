// The change that makes a part of a twin, as composers and Popeye write it: "wKd7 to h8",
// "remove c4, add bPa7", "Mirror a1<-->h1", "Black to move, draw".
#pragma once

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "chess/board/board.h"
#include "chess/notation/reading_options.h"
#include "chess/notation/task_phrases.h"

namespace miner {

struct TwinChange {
  Board board;             // After the change.
  TaskPhrase task = {};    // Whatever it leaves unsaid stays as it was.
  std::string other_task;  // The words of a kOtherTask.
  bool is_duplex = false;  // The other side has the task and the move.
};

// Every word must be understood, and every man that is named must stand where it says.
absl::StatusOr<TwinChange> ReadTwinChange(std::string_view text, const Board& board,
                                          Language language);

// Whether the text begins as only such a change does, be it readable or not.
[[nodiscard]] bool BeginsLikeTwinChange(std::string_view text);

// Whether it changes the part before, and not the diagram.
[[nodiscard]] bool IsContinuedChange(std::string_view text);

}  // namespace miner
