// Studies and positions as a user gives them. Whatever a reader warns of goes to the job.
#pragma once

#include <optional>
#include <string>

#include "chess/notation/study_reader.h"
#include "workbench/job.h"

namespace miner {

struct StudySource {
  std::string text;  // The name of a file, "-" for standard input, or a position itself.
  ReadingOptions reading = {};
  // If given, these bytes are read and no file is opened: `text` only names them.
  std::optional<std::string> contents = std::nullopt;
  std::optional<Game> game = std::nullopt;  // The same for a study that needs no reading.

  // For a study from the board, whose comments may mark its main lines as those of a file do.
  [[nodiscard]] static StudySource Of(Game game);
};

absl::StatusOr<StudyReader> OpenStudies(const StudySource& source);

// The start position of one study, whatever is wrong with its moves.
struct PositionRequest {
  StudySource source;
};

// Warns if the source holds more.
absl::StatusOr<GameRecord> ReadFirstRecord(const StudySource& source, Job& job);
// The same, but the record has a game, though it may have a fault too.
absl::StatusOr<GameRecord> ReadFirstStudy(const StudySource& source, Job& job);

void PassOnWarnings(const GameRecord& record, Job& job);

}  // namespace miner
