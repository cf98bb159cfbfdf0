// One mining of a family, with all that is needed to show it again without tables.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "miner/mining/illustration.h"
#include "miner/mining/mining.h"

namespace miner {

// Never given to another run, even after removal.
enum class RunId : std::int64_t {};

// Which candidates were asked for.
struct RunSelection {
  std::optional<std::size_t> top = std::nullopt;
  bool ungrouped = false;
  bool novel = false;
};

// What the tables have said for the run's reports so far.
struct RunDetails {
  absl::flat_hash_map<Position, Game> studies = {};
  absl::flat_hash_map<Position, Illustration> illustrations = {};
  absl::flat_hash_set<Position> zugzwangs = {};
  absl::flat_hash_map<Position, Value> known_values =
      {};  // Of known studies in the family, in DTZ.
};

struct FamilyRun {
  MiningResult result;  // With the anticipated candidates, since the corpus may change.
  RunSelection selection = {};
  RunDetails details = {};
};

struct RunSummary {
  RunId id;
  std::string created;  // In UTC, as "2026-01-31T18:05:00Z".
  std::string version;  // Of the program that made it.
  std::string command;
  std::uint64_t positions = 0;
  std::uint64_t candidates = 0;
};

}  // namespace miner
