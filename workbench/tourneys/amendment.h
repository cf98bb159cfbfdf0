// One change to a tourney. The library keeps them all, so nothing is ever written over.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "chess/notation/reading_options.h"
#include "heuristics/moves/tolerance.h"

namespace miner {

// No number is higher.
inline constexpr int kMostTourneyEntries = 100'000;

// Whatever is absent stays as it was.
struct Amendment {
  std::optional<std::string> name = std::nullopt;
  std::optional<std::string> judge = std::nullopt;
  std::optional<std::string> preface = std::nullopt;  // Of the award.
  std::optional<std::string> encoding = std::nullopt;
  std::optional<Tolerance> tolerance = std::nullopt;
  std::optional<bool> indicators = std::nullopt;
  std::optional<std::vector<int>> order = std::nullopt;

  // These are about one entry.
  std::optional<int> entry = std::nullopt;
  std::optional<std::string> composer = std::nullopt;
  std::optional<std::string> distinction = std::nullopt;
  std::optional<std::string> comment = std::nullopt;
  std::optional<bool> withdrawn = std::nullopt;

  // A file whose `count` studies are the entries from `entry` on: new ones, or their corrections.
  // A count without a file is that of the file with which the tourney began.
  std::optional<std::string> file = std::nullopt;
  std::optional<Language> language = std::nullopt;
  std::optional<int> count = std::nullopt;
};

// As one JSON object.
[[nodiscard]] std::string AmendmentText(const Amendment& amendment);
absl::StatusOr<Amendment> ParseAmendment(std::string_view text);

}  // namespace miner
