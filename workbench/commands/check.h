// Whether studies are sound, anticipated, and easy to mine.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "miner/checking/entries.h"
#include "workbench/engine_request.h"
#include "workbench/page_games.h"
#include "workbench/reading.h"
#include "workbench/resources.h"

namespace miner {

// A study with all that is found beside its judgement.
struct CheckedEntry : CheckedStudy {
  std::optional<Opinion> opinion = std::nullopt;  // Where the tables leave something to ask.
  // If the entries are anonymous, so are the known studies, since one of them may be an entry's own
  // earlier version.
  std::vector<Anticipation> anticipations = {};
  PageGames games = {};  // Of those, for a page.
  bool awaits_proof = false;

  // Lowest for the gravest fault, be it exact or an opinion. Among equals, lower for one that rests
  // on an opinion, and then for one that is anticipated.
  [[nodiscard]] int Attention() const;
};

// A proof that is about to be tried.
struct ComingProof {
  const CheckedEntry& study;
  double seconds;  // Roughly, with all threads.
};

struct CheckStudiesRequest {
  StudySource source;
  CheckRequest judging = {};  // The job's budget, if it names tiles, replaces the one here.
  Rules rules = Rules::kCodex;
  SyzygyFolders syzygy = {};
  bool for_page = false;
  EngineRequest engine = {};
  Listener<CheckedEntry> checked = nullptr;       // In their order, one at a time, on any thread.
  std::optional<Entries> entries = std::nullopt;  // If given, the source is not read.
  std::optional<std::string> online = std::nullopt;  // The address of a tablebase server.
  // As `checked`, for a study that awaits a proof or comes after one that does. All have been
  // heard of before any proof begins, and one that is proved out of turn is heard of again.
  Listener<CheckedEntry> answered = nullptr;
  Listener<ComingProof> proving = nullptr;
};

struct CheckReport {
  CheckRequest request;
  Rules rules = Rules::kCodex;
  std::vector<CheckedEntry> studies = {};
  std::vector<std::string> errors = {};  // The input's faults, each with its place.
  EngineFaults engine = {};
  PageGames games = {};  // Of the anticipations, for a page.

  // Indexes into `studies`.
  [[nodiscard]] std::vector<std::size_t> ByAttention() const;
};

}  // namespace miner
