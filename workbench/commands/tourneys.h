// Tourneys: entries that arrive over weeks and keep their numbers, their verdicts, and the award.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "workbench/commands/check.h"
#include "workbench/tourneys/likenesses.h"
#include "workbench/tourneys/tourney_state.h"

namespace miner {

// Begins one with a file, whose name it takes. The source must have contents that hold a study.
struct KeepTourneyRequest {
  StudySource source;
};

// Begins one without entries.
struct BeginTourneyRequest {
  std::string name;
};

// Without their entries, the last begun first.
struct ListTourneysRequest {};

// Gives the entries' numbers. The tourney's encoding takes the place of the source's.
struct AddEntriesRequest {
  TourneyId id;
  StudySource source;
  std::optional<int> corrects = std::nullopt;  // Then the source must hold one study.
};

// One without a file.
struct AmendTourneyRequest {
  TourneyId id;
  Amendment amendment;
};

struct RemoveTourneyRequest {
  TourneyId id;
};

// Gives it with its stored verdicts, each marked if it was not reached in this way.
struct OpenTourneyRequest {
  TourneyId id;
  CheckRequest judging = {};  // But for the next two, which are the tourney's unless given.
  std::optional<Tolerance> tolerance = std::nullopt;
  std::optional<IndicatorDetail> indicators = std::nullopt;
  SyzygyFolders syzygy = {};
  EngineRequest engine = {};
  std::optional<std::string> online = std::nullopt;  // The address of a tablebase server.
};

struct JudgedTourney {
  TourneyState state;
  CheckRequest judging;
  std::optional<std::string> likenesses = std::nullopt;  // If these very entries were compared.
  std::vector<std::string> engine_faults = {};
};

// Checks the entries whose verdicts are missing or stale, also those that arrive meanwhile. Each
// verdict is stored as soon as it is reached, in the front end's words.
struct CheckTourneyRequest {
  OpenTourneyRequest tourney;
  bool repeats_all = false;
  // Given one study, or the parts of a twin.
  std::function<std::string(const CheckRequest&, std::span<const CheckedEntry>)> write_verdict;
  std::function<std::string(std::span<const EntryLikeness>)> write_likenesses;
  Listener<std::string> judged = nullptr;  // Each entry's verdict, the stored ones first.
};

}  // namespace miner
