// The endings of real studies, against which lines and scores are measured.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "chess/play/game.h"
#include "heuristics/moves/goal.h"

namespace miner {

// From the first position of a study's main line that has at most five men and White to move.
struct StudyEnding {
  std::string title;
  std::optional<int> year;
  Goal goal;
  Position start;
  std::vector<Move> line;  // The composer's.
  bool is_whole = false;   // It is the study's own start.
};

// Of the studies whose ending has the stipulated result.
absl::StatusOr<std::vector<StudyEnding>> ReadEndings(Oracle& oracle,
                                                     const std::filesystem::path& path);

}  // namespace miner
