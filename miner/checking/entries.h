// The studies of a file, made ready to be judged: a twin is taken apart, and names are removed.
#pragma once

#include <string>
#include <vector>

#include "chess/notation/study_reader.h"
#include "miner/checking/study_check.h"

namespace miner {

struct Entries {
  std::vector<CheckedStudy> studies;  // Not yet judged.
  // The input's faults, each with its place. An illegal position is none: it is a verdict.
  std::vector<std::string> errors;
};

// A study that cannot be read spoils no other. `progress` also gets the reader's warnings.
absl::StatusOr<Entries> ReadEntries(StudyReader& reader, bool anonymize, Progress& progress);

}  // namespace miner
