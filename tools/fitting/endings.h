// Published studies as examples: to fit taste with, or to measure it.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "chess/play/game.h"
#include "heuristics/moves/goal.h"

namespace miner {

// Composers are divided by their names, so that no figure rests on one that a model has seen.
enum class Sample : std::uint8_t { kFitting, kTuning, kReporting };

// "fitting", "tuning" or "reporting".
absl::StatusOr<Sample> ParseSample(const std::string& name);

struct Example {
  std::string composer;
  std::optional<int> year;
  Goal goal;
  Position start;
  std::vector<Move> line;  // The composer's main line.
  std::optional<Sample> sample = std::nullopt;
  double weight = 1;     // A composer counts by the root of the number of his studies.
  bool is_whole = true;  // It begins with the study's diagram.
};

// The wins and draws that no collector has flagged; without a sample, by all composers.
absl::StatusOr<std::vector<Example>> ReadExamples(const std::filesystem::path& path,
                                                  std::optional<Sample> sample);

// From the first position of the line that has at most five men, and White to move if `for_white`.
[[nodiscard]] std::optional<Example> EndingOfExample(Example study, bool for_white = true);

// Its first position, and those after one and two moves: a search that has one has found the study.
[[nodiscard]] std::vector<Position> FirstPositions(const Example& study);

// Those that begin with White's move and at most five men, and that `miner check` calls sound.
absl::StatusOr<std::vector<Example>> SoundSmallStudies(Oracle& oracle,
                                                       std::span<const Example> studies);

// Whether `line` holds the composer's, as far as his last move of White's.
[[nodiscard]] bool HoldsLine(std::span<const Move> line, std::span<const Move> composers);

// For `main`: prints an error, and gives the exit code.
int ExitCodeOf(const absl::Status& status);

}  // namespace miner
