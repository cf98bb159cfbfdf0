// What a composer at a board wants to know, under the Codex. Tables are solved unasked only if they
// are at hand, as a Quote has it; a job whose budget is unlimited gets any that can be had.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "miner/composing/placements.h"
#include "solver/planning/solving_budget.h"
#include "solver/probing/probed_position.h"
#include "workbench/commands/check.h"

namespace miner {

// Finds a mistake in these at once, where it would otherwise spoil each answer.
struct TryEquipmentRequest {
  EngineRequest engine = {};
  SyzygyFolders syzygy = {};
};

// The first study of the source, even if its position is illegal or a move cannot be read.
struct ManuscriptRequest {
  StudySource source;
};

// The same for all its studies. One without a position is a warning, unless there is no other.
absl::StatusOr<std::vector<Manuscript>> ReadManuscripts(const StudySource& source, Job& job);

// Typed moves, with any variations. They must all be legal.
struct TypedMovesRequest {
  Position position;
  std::string text;
  ReadingOptions reading = {};
};

// Solves nothing, and waits for nothing. Past the tables it reads the stored bounds.
struct LookRequest {
  Position position;
};

// A look that may solve, or ask an engine.
struct ExamineRequest {
  Position position;
  SyzygyFolders syzygy = {};
  EngineRequest engine = {};
  std::optional<std::string> online = std::nullopt;  // The address of a tablebase server.
};

struct ExaminedPosition {
  ProbedPosition probed;     // Without a line. Past the tables, any result may be open.
  bool is_zugzwang = false;  // A reciprocal one.
  std::optional<PositionOpinion> opinion = std::nullopt;
};

struct CheckManuscriptRequest {
  Manuscript manuscript;
  Tolerance tolerance = {};
  SyzygyFolders syzygy = {};
  EngineRequest engine = {};
  Listener<Quote> past_the_tables = nullptr;         // What an exact answer would take.
  Listener<CheckReport> exact_part = nullptr;        // Then this, before the engine is asked.
  std::optional<std::string> online = std::nullopt;  // As for examining.
};

struct PlacementsRequest {
  Manuscript manuscript;
  HeldMan man;
  Tolerance tolerance = {};
  SyzygyFolders syzygy = {};
  Listener<Placement> judged = nullptr;  // On any thread.
};

}  // namespace miner
